// What the start page passes to Prep. A picture is too large for an address or for local storage.

/** @import { Source } from "./document.js" */
/** @typedef {{name: string, type: string, bytes: ArrayBuffer}} Packed Safari's private windows store no File. */
/**
 * @typedef {object} Handover
 * @property {Packed} [text]
 * @property {Packed} [picture]
 * @property {Record<string, string | undefined>} run Keys to set in the new location.
 * @property {Source} [party]
 * @property {string} names
 * @property {string} dice
 */

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const answer = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @template T @param {(store: IDBObjectStore) => Promise<T>} use */
async function stored(use) {
  const opening = indexedDB.open("tenfoot");
  opening.onupgradeneeded = () => opening.result.createObjectStore("handover");
  const change = (await answer(opening)).transaction("handover", "readwrite");
  const done = new Promise((resolve, reject) => Object.assign(change, { oncomplete: resolve, onabort: reject }));
  const [result] = await Promise.all([use(change.objectStore("handover")), done]);
  return result;
}

/** @param {File} [file] */
export const packed = async (file) => file && { name: file.name, type: file.type, bytes: await file.arrayBuffer() };

/** @param {Packed} file */
export const unpacked = ({ name, type, bytes }) => new File([bytes], name, { type });

/** @param {Handover} handover */
export const handOver = (handover) => stored((store) => answer(store.put(handover, "new")));

/** @returns {Promise<Handover | undefined>} */
export const takeOver = () =>
  stored((store) => {
    const held = answer(store.get("new"));
    store.delete("new");
    return held;
  });
