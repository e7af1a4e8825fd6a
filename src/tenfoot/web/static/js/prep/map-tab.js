// The Map tab, whose code loads only when it is first wanted.

/** @type {Promise<{drop: (file: File) => Promise<unknown>, settled: () => Promise<unknown>}> | undefined} */
let mounted;

export function mapTab() {
  const element = /** @type {HTMLElement} */ (document.querySelector(".map-tab"));
  mounted ??= import("./map/tab.js").then(({ mountMap }) => mountMap(element));
  return mounted;
}

/** Wait for it to save what it holds. */
export const mapSettled = async () => (await mounted)?.settled();
