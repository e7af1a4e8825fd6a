// Play by post, the journal, and pages to print.

import { api } from "../api.js";
import { dialog, section } from "../dialog.js";
import { button, dmOnly, h, redraw, segments } from "../dom.js";
import { copyable } from "../links.js";

const FORMATS = [["markdown", "Discord or Markdown"], ["bbcode", "Forum (BBCode)"], ["text", "Plain text"]];

const link = (label, href, more) => h("a.btn", { href, ...more }, label);

export async function showPost() {
  let format = localStorage.getItem("format") ?? "markdown";
  let post, replace, marked;
  async function draft(replacing) {
    post = await api("/api/post", { format, replace: replacing, preview: true });
    [replace, marked] = [replacing, false];
    redraw();
  }
  // The id holds the server to the recap on the screen, whatever has happened since.
  const again = (more) => api("/api/post", { format, replace, id: post.id, ...more });
  async function reformat(wanted) {
    post = await again({ format: wanted, preview: true });
    format = wanted;
    localStorage.setItem("format", format);
    redraw();
  }
  async function markPosted() {
    await again({ preview: false });
    marked = true;
    redraw();
  }
  await draft(false);
  dialog("Post, journal and print", () => [
    segments("Format", FORMATS, format, reformat),
    section(post.repeat ? "The last post: nothing is new since" : "The recap since your last post",
      post.messages.map((message, index) => copyable(`message ${index + 1}`, message, 8, markPosted)),
      h(".row", h("small.grow", marked ? "Marked as posted. The next recap starts here." : "Copying it marks it as posted."),
        post.corrects && !replace && !marked && button("I never sent the last one", () => draft(true)))),
    post.dm_notes.length > 0 && h("p.secret", { tabindex: 0 }, dmOnly("Your notes, not for posting"), "\n", post.dm_notes.join("\n")),
    section("The whole expedition, and paper", h(".row.wrap",
      link("Players’ journal", `/api/journal?format=${format}`, { download: true }),
      link("DM’s journal", `/api/journal?format=${format}&dm=true`, { download: true }),
      link("Print the players’ reference", "/print/reference", { target: "_blank" }),
      link("Print this location", "/print/location", { target: "_blank" }))),
  ], "wide");
}
