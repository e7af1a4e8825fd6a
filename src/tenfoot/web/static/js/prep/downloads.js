// Saving a file to the DM's own disk.

import { Refusal } from "../api.js";

/** @param {string} name @param {string | Blob} content */
export function download(name, content) {
  const link = document.createElement("a");
  link.download = name;
  link.href = URL.createObjectURL(new Blob([content]));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/**
 * What the server makes of a location. A refusal is shown, not saved.
 * @param {string} path @param {import("./document.js").Source} source
 */
export async function downloadFrom(path, { origin, name }) {
  const response = await fetch(`${path}?${new URLSearchParams({ origin, name })}`).catch(() => null);
  if (!response?.ok) {
    const refusal = await response?.json().catch(() => null);
    throw new Refusal(refusal?.error ?? "Tenfoot is not answering, so nothing was exported.");
  }
  const given = response.headers.get("content-disposition")?.split("''")[1];
  download(decodeURIComponent(given ?? name), await response.blob());
}
