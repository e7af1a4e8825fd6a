// Talking to the server, and saying so when it cannot be reached.

import { drawOnce, h, icon, iconButton, patch, redraw } from "./dom.js";
import { giveUpLine, onLineLost, takeLine } from "./lines.js";

const OFFLINE = "Tenfoot is not answering, so that was not confirmed. Check that it is running.";
const RETRY_MS = 1000;
const SILENCE_MS = 12_000;
const NOTICE_MS = 8000;

/** `state` is "live", "offline", or "shut out" when the link has been renewed. */
export const connection = { state: "live" };

export class Refusal extends Error {
  /**
   * @param {string} message
   * @param {any} body
   */
  constructor(message, body = {}) {
    super(message);
    this.body = body;
  }
}

/**
 * GET, or with a body POST. A file or blob is sent as it is, and anything else as JSON.
 * @param {string} path
 * @param {unknown} [body]
 * @param {RequestInit} [options]
 * @returns {Promise<any>}
 */
export async function api(path, body, options) {
  const sent = body instanceof Blob ? body : JSON.stringify(body);
  const request = fetch(path, { method: body === undefined ? "GET" : "POST", body: sent, ...options });
  const [response, answer] = await request
    .then(async (got) => /** @type {const} */ ([got, await got.text()]))
    .catch(() => {
      throw new Refusal(OFFLINE);
    });
  if (response.status === 500) throw new Refusal("Something went wrong in Tenfoot. Its terminal has the details.");
  const parsed = JSON.parse(answer);
  if (!response.ok) throw new Refusal(parsed.error, parsed);
  return parsed;
}

/**
 * A chosen file, in the form that the server takes a location, a party or house rules in.
 * A packed location is kept among the DM's own. For a spreadsheet, a notice says which columns are skipped.
 * @param {File} file
 */
export async function uploaded(file) {
  if (/\.zip$/i.test(file.name)) return api(`/api/packed?${new URLSearchParams({ file: file.name })}`, file);
  if (file.size > 8e6)
    throw new Refusal(`“${file.name}” is over 8 MB. If it is a map, start any game and drop it on the play screen.`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  const source = {
    origin: "upload",
    name: file.name,
    data: btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")),
  };
  const notes = /\.(ya?ml|json)$/i.test(file.name) ? [] : await api("/api/sheet-notes", source);
  if (notes.length) notify(notes.join(" "), "good", { stays: true });
  return source;
}

const riders = new Map();
/** @type {(() => void) | undefined} */
let reconnect;

/**
 * Have the page's stream carry the events called `name` too. Each is heard of with the view that follows it.
 * @param {string} name
 * @param {(event: any) => void} onEvent
 */
export function ride(name, onEvent) {
  riders.set(name, onEvent);
  reconnect?.();
}

/**
 * Call `onView` with each view from a stream, for as long as the page is open.
 * @param {string} path
 * @param {(view: any) => void} onView
 */
export function follow(path, onView) {
  const plain = path.replace(/\/stream.*/, "");
  /** @type {EventSource | undefined} */
  let source;
  let [retry, seen] = [0, ""];

  function hangUp() {
    clearTimeout(retry);
    source?.close();
    source = undefined;
  }

  function connect() {
    hangUp();
    if (document.hidden) return giveUpLine();
    takeLine();
    const opened = new EventSource(`${path}?${new URLSearchParams([...riders.keys()].map((name) => ["with", name]))}`);
    source = opened;
    /** @type {MessageEvent[]} */
    const held = [];
    for (const name of riders.keys()) opened.addEventListener(name, (event) => held.push(event));
    // A connection that dies on the Wi-Fi gives no error, but its pings stop.
    const expectPing = () => {
      clearTimeout(retry);
      retry = setTimeout(() => {
        setConnection("offline");
        connect();
      }, SILENCE_MS);
    };
    expectPing();
    opened.addEventListener("ping", expectPing);
    opened.onmessage = (event) => {
      seen = event.data;
      setConnection("live");
      drawOnce(() => {
        onView(JSON.parse(seen));
        for (const { type, data } of held.splice(0)) riders.get(type)(JSON.parse(data));
      });
    };
    opened.onerror = async () => {
      hangUp();
      retry = setTimeout(connect, RETRY_MS);
      const answer = await fetch(plain, { method: "HEAD" }).catch(() => null);
      if (source?.readyState !== EventSource.OPEN) setConnection(answer?.status === 403 ? "shut out" : "offline");
    };
  }

  /** A page that has lost its line to a newer one asks every second, and takes a line again for any news. */
  function poll() {
    hangUp();
    retry = setTimeout(async () => {
      const now = await fetch(plain)
        .then((answer) => answer.text())
        .catch(() => null);
      if (!source) (now === seen && !document.hidden ? poll : connect)();
    }, RETRY_MS);
  }

  onLineLost(() => source && poll());
  addEventListener("pointerdown", () => source || connect(), true);
  document.addEventListener("visibilitychange", connect);
  addEventListener("online", connect);
  reconnect = connect;
  connect();
}

/** @param {string} state */
function setConnection(state) {
  if (connection.state === state) return;
  connection.state = state;
  drawNotices();
  redraw();
}

/** @type {{text: string, tone: string, stays: boolean} | null} */
let notice = null;
let noticeTimer = 0;

/**
 * A passing message, or one that `stays` until it is closed. With none, it clears the one that is showing.
 * @param {string} [text]
 */
export function notify(text, tone = "bad", { stays = false } = {}) {
  if (!text && !notice) return;
  notice = text ? { text, tone, stays } : null;
  clearTimeout(noticeTimer);
  if (!stays) noticeTimer = setTimeout(notify, tone === "bad" ? NOTICE_MS : NOTICE_MS / 2);
  drawNotices();
}

function drawNotices() {
  const lost = {
    offline: "Offline: Tenfoot is not answering. This screen catches up when it is back.",
    "shut out": "This link no longer works. Open the new one.",
  }[connection.state];
  const box = /** @type {HTMLElement} */ (document.getElementById("notices"));
  patch(
    box,
    lost && h("p.notice.bad", icon("warn"), h("span.grow", lost)),
    notice &&
      h(
        "p.notice",
        { class: notice.tone },
        icon(notice.tone === "bad" ? "warn" : "ok"),
        h("span.grow", notice.text),
        (notice.tone === "bad" || notice.stays) && iconButton("no", "Close this notice", () => notify()),
      ),
  );
  // Showing it afresh lifts it above any dialog that has opened since.
  box.togglePopover?.(false);
  box.togglePopover?.(Boolean(lost || notice));
}

// Any action can simply throw: a refusal that nothing catches is shown as a notice.
addEventListener("unhandledrejection", (event) => {
  if (!(event.reason instanceof Refusal)) return;
  event.preventDefault();
  notify(event.reason.message);
});
