// A browser has six connections to a server, and a stream holds one for good. So its pages share a few
// lines between them, newest first, and leave the rest for requests.

const [LINES, LIST] = [3, "lines"];
const page = `${Date.now()} ${Math.random()}`;

/** @returns {string[]} */
const holders = () => JSON.parse(localStorage.getItem(LIST) ?? "[]");

/** @param {string[]} first */
function put(first) {
  try {
    localStorage.setItem(
      LIST,
      JSON.stringify([...first, ...holders().filter((each) => each !== page)].slice(0, LINES)),
    );
  } catch {
    // With storage turned off, each page keeps its own line.
  }
}

export const takeLine = () => put([page]);

export const giveUpLine = () => put([]);

/** @param {() => unknown} action */
export const onLineLost = (action) => addEventListener("storage", () => holders().includes(page) || action());

addEventListener("pagehide", giveUpLine);
