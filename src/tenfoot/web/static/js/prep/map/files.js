// Saving a file that the server makes of a location.

import { Refusal } from "../../api.js";

/** @typedef {{origin: string, name: string}} Source */

/** Save what the server makes of a location. A refusal is shown, not saved. @param {string} path @param {Source} source */
export async function download(path, { origin, name }) {
  const response = await fetch(`${path}?${new URLSearchParams({ origin, name })}`).catch(() => null);
  if (!response?.ok) {
    const refusal = await response?.json().catch(() => null);
    throw new Refusal(refusal?.error ?? "Tenfoot is not answering, so nothing was exported.");
  }
  const link = document.createElement("a");
  link.download = decodeURIComponent(response.headers.get("content-disposition")?.split("''")[1] ?? name);
  link.href = URL.createObjectURL(await response.blob());
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** @param {Source} source */
export const exportPacked = (source) => download("/api/packed", source);
