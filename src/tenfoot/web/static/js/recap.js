// The recap to post, the journal, and pages to print.

/** @import { Post } from "tenfoot" */

import { api, notify } from "./api.js";
import { dialog, section } from "./dialog.js";
import { button, dmOnly, h, redraw, segments } from "./dom.js";

/** @type {[string, string][]} */
const FORMATS = [
  ["markdown", "Discord or Markdown"],
  ["bbcode", "Forum (BBCode)"],
  ["text", "Plain text"],
];
/** @type {[boolean, string][]} */
const DETAIL = [
  [false, "The story"],
  [true, "With the rolls"],
];
const DISCORD_LIMIT = 2000;

/** @typedef {{ format: string, rolls: boolean }} Wording */

/** @param {string} label @param {string} href */
const download = (label, href) => h("a.btn", { href, download: true }, label);

/** @param {string} label @param {string} href */
const newTab = (label, href) => h("a.btn", { href, target: "_blank" }, label);

export async function openRecap() {
  /** @type {Wording} */
  let wording = { format: localStorage.getItem("format") ?? "markdown", rolls: false };
  /** @type {Post} */
  let post = await api("/api/post", { ...wording, preview: true });
  let replace = false;
  let marked = false;
  /** What the DM has typed, kept for each wording so that a look at another loses nothing.
   * @type {Map<string, string>} */
  const edits = new Map();

  /** The id holds the server to the recap on the screen, whatever has happened since.
   * @param {Wording} wanted @param {boolean} preview @returns {Promise<Post>} */
  const thisRecap = (wanted, preview) => api("/api/post", { ...wanted, replace, preview, id: post.id });

  /** @param {Partial<Wording>} change */
  async function reword(change) {
    const wanted = { ...wording, ...change };
    post = await thisRecap(wanted, true);
    wording = wanted;
    localStorage.setItem("format", wording.format);
    redraw();
  }

  async function coverBoth() {
    post = await api("/api/post", { ...wording, replace: true, preview: true });
    replace = true;
    redraw();
  }

  /** A page on the network has no clipboard interface, so the text is selected too.
   * @param {HTMLTextAreaElement} box */
  async function copy(box) {
    box.select();
    await (navigator.clipboard?.writeText(box.value) ?? document.execCommand("copy"));
    await thisRecap(wording, false);
    marked = true;
    notify("Copied.", "good");
    redraw();
  }

  /** @param {string} written @param {number} index */
  function message(written, index) {
    const key = JSON.stringify([post.id, wording.format, wording.rolls, index]);
    const text = edits.get(key) ?? written;
    const [id, name] = [`recap-${index}`, `message ${index + 1}`];
    const box = () => /** @type {HTMLTextAreaElement} */ (document.getElementById(id));
    const oninput = () => {
      edits.set(key, box().value);
      redraw();
    };
    const tooLong = wording.format === "markdown" && text.length > DISCORD_LIMIT;
    return h(
      ".col",
      { key },
      h("textarea", { id, "aria-label": `Recap, ${name}`, rows: post.messages.length > 1 ? 8 : 12, oninput }, text),
      h(
        ".row",
        h("small.grow", `${text.length} characters${tooLong ? `: Discord takes ${DISCORD_LIMIT}` : ""}`),
        button(post.messages.length > 1 ? `Copy ${name}` : "Copy", () => copy(box()), {
          class: "main",
          "aria-label": `Copy ${name}`,
        }),
      ),
    );
  }

  const recap = () =>
    section(
      post.repeat ? "The last post: nothing is new since" : "Since your last post",
      h("small", marked ? "Marked as posted. The next recap starts here." : "Edit it freely. Copy marks it as posted."),
      post.messages.map(message),
      h(
        ".row.wrap",
        post.has_map && download("The players’ map", "/api/map/picture?seen_by=players"),
        post.corrects && !replace && !marked && button("I never sent the last one", coverBoth),
      ),
    );

  function papers() {
    const journal = `/api/journal?format=${wording.format}&rolls=${wording.rolls}`;
    return section(
      "The whole expedition, and paper",
      h(
        ".row.wrap",
        download("Players’ journal", journal),
        download("DM’s journal", `${journal}&dm=true`),
        newTab("Print the players’ reference", "/print/reference"),
        newTab("Print this dungeon", "/print/location"),
      ),
    );
  }

  const notes = () =>
    h(
      "details",
      h("summary", dmOnly("What it leaves out")),
      h(
        "ul",
        post.dm_notes.map((note) => h("li", note)),
      ),
    );

  dialog(
    "Recap, journal and print",
    () => [
      h(
        ".row.wrap",
        segments("Format", FORMATS, wording.format, (/** @type {string} */ format) => reword({ format })),
        segments("Detail", DETAIL, wording.rolls, (/** @type {boolean} */ rolls) => reword({ rolls })),
      ),
      recap(),
      post.dm_notes.length > 0 && notes(),
      papers(),
    ],
    "wide",
  );
}
