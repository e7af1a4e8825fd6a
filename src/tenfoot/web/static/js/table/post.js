// Play by post, the journal, and pages to print.

import { api } from "../api.js";
import { dialog, section } from "../dialog.js";
import { button, dmOnly, h, redraw, segments } from "../dom.js";
import { copyable } from "../links.js";

const FORMATS = [["markdown", "Discord or Markdown"], ["bbcode", "Forum (BBCode)"], ["text", "Plain text"]];

const link = (label, href, more) => h("a.btn", { href, ...more }, label);

export async function showPost() {
  let wanted = { format: localStorage.getItem("format") ?? "markdown", preview: true, replace: false };
  let post = await api("/api/post", wanted);
  async function ask(part) {
    wanted = { ...wanted, ...part };
    localStorage.setItem("format", wanted.format);
    post = await api("/api/post", wanted);
    redraw();
  }
  const markPosted = () => wanted.preview && ask({ preview: false });
  dialog("Post, journal and print", () => [
    segments("Format", FORMATS, wanted.format, (format) => ask({ format })),
    section(post.repeat && wanted.preview ? "The last post: nothing is new since" : "The recap since your last post",
      post.messages.map((message, index) => copyable(`message ${index + 1}`, message, 8, markPosted)),
      h(".row", h("small.grow", wanted.preview ? "Copying it marks it as posted." : "Marked as posted. The next recap starts here."),
        post.corrects && !wanted.replace && button("I never sent the last one", () => ask({ replace: true })))),
    post.dm_notes.length > 0 && h("p.secret", { tabindex: 0 }, dmOnly("Your notes, not for posting"), "\n", post.dm_notes.join("\n")),
    section("The whole expedition, and paper", h(".row.wrap",
      link("Players’ journal", `/api/journal?format=${wanted.format}`, { download: true }),
      link("DM’s journal", `/api/journal?format=${wanted.format}&dm=true`, { download: true }),
      link("Print the reference", "/print/reference", { target: "_blank" }),
      link("Print this location", "/print/location", { target: "_blank" }))),
  ], "wide");
}
