// Nobody can scroll a TV. A box marked `fit` shrinks its text until all of it shows, and past the smallest
// size that can be read, turns its own pages. If it has a part marked `long`, only that part does.

const SIZES = [1, 0.92, 0.85, 0.78, 0.72, 0.66, 0.6, 0.55, 0.5];
const PAGE_MS = 15_000;

/** @type {WeakMap<Element, {step: number, shape: string}>} */
const fitted = new WeakMap();

/** @param {Element} box */
const overflows = (box) => box.scrollHeight > box.clientHeight + 1;

/** Each try costs a layout, so it starts from the size that fitted last time. */
export function fitAll() {
  for (const box of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".fit"))) {
    const last = fitted.get(box);
    const shape = `${box.clientWidth} ${box.clientHeight} ${box.textContent.length}`;
    if (last?.shape === shape && !overflows(box)) continue;
    box.toggleAttribute("data-paged", false);
    let step = last?.step ?? 0;
    /** @param {number} to */
    const fitsAt = (to) => {
      box.style.setProperty("--fit", String(SIZES[to]));
      return !overflows(box);
    };
    if (fitsAt(step)) while (step > 0 && fitsAt(step - 1)) step--;
    else while (step < SIZES.length - 1 && !fitsAt(++step));
    box.style.setProperty("--fit", String(SIZES[step]));
    box.toggleAttribute("data-paged", step === SIZES.length - 1 && overflows(box));
    fitted.set(box, { step, shape });
  }
}

function turnPages() {
  for (const box of document.querySelectorAll(".fit, .fit .long")) {
    if (!overflows(box) || box.matches(":hover, :focus")) continue;
    const atTheEnd = box.scrollTop + box.clientHeight >= box.scrollHeight - 1;
    box.scrollTop = atTheEnd ? 0 : box.scrollTop + 0.85 * box.clientHeight;
  }
}

addEventListener("resize", fitAll);
setInterval(turnPages, PAGE_MS);
