// The players' link and its QR code, sharing on the network, and renewing a link.

import { api, notify } from "./api.js";
import { dialog, section } from "./dialog.js";
import { button, h, icon, redraw, segments } from "./dom.js";

/**
 * Text with a button to copy it. A page on the network has no clipboard interface, so it selects instead.
 * @param {string} label
 * @param {string} text
 */
function copyable(label, text) {
  /** @param {{currentTarget: HTMLElement}} event */
  async function copy(event) {
    event.currentTarget.parentNode?.querySelector("input")?.select();
    await (navigator.clipboard?.writeText(text) ?? document.execCommand("copy"));
    notify("Copied.", "good");
  }
  return h(
    ".row.copyable",
    h("input", { readonly: true, ".value": text, "aria-label": label }),
    button("Copy", copy, { "aria-label": `Copy ${label}` }),
  );
}

export async function showLinks() {
  /** @type {{players: string, dm: string, shared: boolean, on_a_network: boolean, qr: string, others: string[]}} */
  let links = await api("/api/sharing");
  let dmShown = false;
  /** @param {{shared?: boolean, renew?: string}} body */
  async function change(body) {
    links = await api("/api/sharing", body);
    if (body.renew) notify("The old link no longer works.", "good");
    redraw();
  }
  dialog("The players’ screen", () => [
    h(
      "a.btn.main",
      { href: `/player${new URL(links.players).search}`, target: "_blank" },
      icon("tv"),
      "Open it in a new tab",
    ),
    section(
      "Phones and TVs",
      segments(
        "Sharing",
        [
          [false, "This computer only"],
          [true, "Share on this network"],
        ],
        links.shared,
        (shared) => change({ shared }),
      ),
      links.shared &&
        (links.on_a_network
          ? h(
              ".row.invite",
              h("img.qr", { src: links.qr, alt: "QR code of the players’ link" }),
              h(
                "p.soft",
                "Players on your Wi-Fi scan this, pick their character, and propose orders. For them to roll their own checks too, choose real dice under More, Settings.",
              ),
            )
          : h("p.problem", "This computer is on no network, so no phone can reach it.")),
      links.shared &&
        h("small", "Turned on here, sharing outlasts a restart for 12 hours, while this computer keeps its address."),
      copyable("the players’ link", links.players),
      links.others.length > 0 &&
        h(
          "details",
          h("summary", "Other addresses of this computer"),
          links.others.map((link) => copyable(link, link)),
        ),
    ),
    section(
      "If a link gets out",
      h(
        ".row.wrap",
        button("Renew the players’ link", () => change({ renew: "players" })),
        button("Renew your link", () => change({ renew: "dm" })),
        button(
          "Show yours",
          () => {
            dmShown = !dmShown;
            redraw();
          },
          { "aria-pressed": dmShown },
        ),
      ),
      dmShown && copyable("your own link", links.dm),
    ),
  ]);
}
