// A TV should not dim in the middle of a long talk. A phone is left to sleep.

const TV = matchMedia("(min-width: 900px) and (min-height: 501px) and (orientation: landscape)");

/** @type {HTMLVideoElement | undefined} */
let film;

/** Over plain HTTP there is no wake lock, but a browser stays awake for a live video that fills its window. */
function makeFilm() {
  const canvas = Object.assign(document.createElement("canvas"), { width: 2, height: 2 });
  const paint = () => canvas.getContext("2d")?.fillRect(0, 0, 2, 2);
  paint();
  setInterval(paint, 1000);
  const video = document.body.appendChild(document.createElement("video"));
  video.setAttribute("aria-hidden", "true");
  return Object.assign(video, {
    className: "awake",
    muted: true,
    playsInline: true,
    srcObject: canvas.captureStream(),
  });
}

async function hold() {
  if (document.hidden || !TV.matches) return;
  if (await navigator.wakeLock?.request?.("screen").catch(() => null)) return;
  film ??= makeFilm();
  // A browser that saves power plays only after a tap.
  film.play().catch(() => addEventListener("click", hold, { once: true }));
}

export function stayAwake() {
  document.addEventListener("visibilitychange", hold);
  TV.addEventListener("change", hold);
  hold();
}
