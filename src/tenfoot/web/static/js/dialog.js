// Dialogs: a sheet that stays current, a menu, and a form.

/** @import { Child } from "./dom.js" */

import { api, Refusal } from "./api.js";
import { button, h, iconButton, mount, redraw } from "./dom.js";

/** @typedef {[label: Child, action: () => unknown, hint?: Child]} Choice */
/** @typedef {string | string[]} Option Its text, or its value and its text. */

/**
 * @typedef {object} Field
 * @property {string} name
 * @property {string} label
 * @property {"text" | "long" | "number" | "check" | "select" | "several" | "file" | "duration" | "time" | "area"} [kind]
 * @property {any} [value]
 * @property {Option[]} [options] For `select` and `several`.
 * @property {string[]} [suggest]
 * @property {string} [hint]
 * @property {boolean} [required]
 * @property {boolean} [wide]
 */

/** @type {(() => void) | null} */
let open = null;

export const closeDialog = () => open?.();

/**
 * One dialog shows at a time. `describe()` is drawn again at each update; when it gives nothing, it closes.
 * @param {string} title
 * @param {(again: () => void) => Child} describe
 */
export function dialog(title, describe, kind = "") {
  closeDialog();
  const element = document.body.appendChild(document.createElement("dialog"));
  element.className = kind;
  element.setAttribute("aria-label", title);
  const stop = mount(element, () => {
    const body = describe(redraw);
    if (!body) queueMicrotask(close);
    return h(
      ".sheet",
      { tabindex: -1, autofocus: !element.open },
      h(".row.spread", h("h2", title), iconButton("no", "Close", close)),
      body,
    );
  });
  function close() {
    if (open === close) open = null;
    stop();
    element.close();
    element.remove();
  }
  element.onclose = close;
  element.onpointerdown = (event) => event.target === element && close();
  open = close;
  element.showModal();
  const first = element.querySelector("form input:not([type=checkbox], [type=file]), form textarea");
  // What is typed replaces a value that is filled in already.
  if (first instanceof HTMLElement) first.focus();
  if (first instanceof HTMLInputElement) first.select();
  return close;
}

/**
 * A grid of [label, action, hint] choices. Choosing one closes the dialog. Falsy entries are left out.
 * @param {(Choice | false | "" | null | undefined)[]} entries
 */
export const choices = (entries) =>
  h(
    ".choices",
    entries
      .filter((each) => !!each)
      .map(([label, action, hint]) =>
        button([h("span", label), hint && h("small", hint)], () => {
          closeDialog();
          return action();
        }),
      ),
  );

/** @type {(title: string, ...body: Child[]) => Child} */
export const section = (title, ...body) => h("section.col.part", h("h3.cap", title), body);

/**
 * A form. `submit` gets the values by name, without those left empty. If it throws, the form stays open and says why.
 * @param {string} title
 * @param {(Field | false | null | undefined)[]} fields
 * @param {(values: any) => unknown} submit
 * @param {{verb?: string, about?: string, before?: () => Child, more?: () => Child}} options
 */
export function form(title, fields, submit, { verb = "Done", about, before, more } = {}) {
  let problem = "";
  let busy = false;
  const shown = fields.filter((each) => !!each);
  const close = dialog(title, () => [
    about && h("p.soft", about),
    before?.(),
    h(
      "form.col",
      { onsubmit },
      h(".entries", shown.map(field)),
      h("p.problem", { role: "alert" }, problem),
      h(".row.end", button("Cancel", closeDialog, { class: "quiet" }), h("button.btn.main", verb)),
    ),
    more?.(),
  ]);

  /** @param {SubmitEvent & {target: HTMLFormElement}} event */
  async function onsubmit(event) {
    event.preventDefault();
    if (busy) return;
    busy = true;
    try {
      const typed = new FormData(event.target);
      /** @type {Record<string, unknown>} */
      const values = {};
      for (const each of shown) values[each.name] = await read(each, typed);
      await submit(values);
      close();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      problem = error.message;
      redraw();
    } finally {
      busy = false;
    }
  }
}

/** @type {(options?: Option[]) => string[][]} */
const pairs = (options = []) => options.map((option) => (Array.isArray(option) ? option : [option, option]));

/** @type {(label: string, attributes: import("./dom.js").Attributes) => Child} */
const tick = (label, attributes) => h("label.tick", h("input", { type: "checkbox", ...attributes }), label);

/** @param {Field} field */
function field({ name, label, kind = "text", value, options, suggest, hint, required, wide }) {
  if (kind === "check") return h("div", { class: wide && "wide" }, tick(label, { name, checked: Boolean(value) }));
  if (kind === "several") {
    return h(
      "fieldset.wide",
      h("legend", h("small", label)),
      h(
        ".row.wrap",
        pairs(options).map(([each, text]) =>
          tick(text, { name, value: each, checked: Boolean(value?.includes(each)) }),
        ),
      ),
    );
  }
  const attributes = { name, required, placeholder: hint, autocomplete: "off" };
  /** @type {Record<string, () => Child>} */
  const special = {
    select: () =>
      h(
        "span.pick",
        h(
          "select",
          { name },
          pairs(options).map(([each, text]) => h("option", { value: each, selected: each === value }, text)),
        ),
      ),
    long: () => h("textarea", { ...attributes, rows: 3 }, value),
    file: () => h("input", { name, required, type: "file" }),
  };
  const control = special[kind]?.() ?? h("input", { ...attributes, value, list: suggest && `for-${name}` });
  return h(
    "label",
    { class: (wide || kind === "long") && "wide" },
    h("small", label),
    control,
    suggest &&
      h(
        "datalist",
        { id: `for-${name}` },
        suggest.map((each) => h("option", { value: each })),
      ),
  );
}

/**
 * @param {Field} field
 * @param {FormData} typed
 */
async function read({ name, label, kind = "text" }, typed) {
  if (kind === "check") return typed.has(name);
  if (kind === "several") return typed.getAll(name);
  const given = typed.get(name);
  if (given instanceof File) return given.name ? given : undefined;
  const text = given?.trim();
  if (!text) return undefined;
  if (kind === "number") return number(text, label);
  return ["duration", "time", "area"].includes(kind) ? api("/api/read", { kind, text }) : text;
}

/**
 * @param {string} text
 * @param {string} label
 */
export function number(text, label) {
  const typed = text.trim().replace("−", "-");
  if (!typed) throw new Refusal(`${label}: type a number.`);
  if (!/^[+-]?(\d+\.?\d*|\.\d+)$/.test(typed)) throw new Refusal(`${label}: “${text}” is not a number.`);
  return Number(typed);
}
