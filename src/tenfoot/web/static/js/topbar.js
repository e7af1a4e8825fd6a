// The bar across the top of the home page and of Prep.

import { h } from "./dom.js";

const PAGES = [
  ["/", "Play"],
  ["/prep", "Prep"],
];

/** @param {string} title */
export const brand = (title) =>
  h(
    "a.row.brand",
    { href: "/home", title: "Your expeditions" },
    h("img.mark", { src: "/static/mark.svg", alt: "" }),
    h("div", h("p.cap", "Tenfoot"), h("h1", title)),
  );

export const pages = () =>
  h(
    ".seg.pages",
    PAGES.map(([href, name]) => h("a", { href, "aria-current": href === location.pathname ? "page" : null }, name)),
  );
