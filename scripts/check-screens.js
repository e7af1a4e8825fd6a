// Checks the screens' JavaScript: its format, its lint, its types, and that the oldest browsers can run it.
// `--write` formats it first. $PYTHON is a Python that can import Tenfoot.

import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { compile } from "json-schema-to-typescript";
import { domTypes, OLDEST, tooNewInScript, tooNewInStyles } from "./safari.js";

const WEB = "src/tenfoot/web";
const read = (path) => readFileSync(path, "utf8");
const filesIn = (folder) => readdirSync(folder, { recursive: true }).map((name) => `${folder}/${name}`);

/** What biome.json leaves out is left out of every check. */
const leftOut = JSON.parse(read("biome.json"))
  .files.includes.filter((pattern) => pattern.startsWith("!"))
  .map((pattern) => new RegExp(`^${pattern.slice(1).replaceAll("*", "[^/]*")}[/(:]`));

/** The type generator reads tuples only in their older spelling, and would make one of any list with a limit. */
function simplified(_, value) {
  if (value?.type !== "array") return value;
  return value.prefixItems ? { ...value, items: value.prefixItems } : { type: "array", items: value.items };
}

async function writeTypes() {
  const code = "import sys; from tenfoot.web.routes.schema import document; sys.stdout.buffer.write(document())";
  const schema = JSON.parse(execFileSync(process.env.PYTHON ?? "python", ["-c", code]), simplified);
  const options = {
    additionalProperties: false,
    unreachableDefinitions: true,
    format: false,
  };
  mkdirSync(".types", { recursive: true });
  writeFileSync(".types/tenfoot.d.ts", await compile({ ...schema, type: "object" }, "Tenfoot", options));
  const dom = read(filesIn("node_modules/@typescript").find((path) => path.endsWith("lib.dom.d.ts")));
  for (const [who, version] of Object.entries(OLDEST)) writeFileSync(`.types/dom-${who}.d.ts`, domTypes(dom, version));
}

function typeFaults(project) {
  const { stdout, error } = spawnSync("node_modules/.bin/tsc", ["-p", project, "--pretty", "false"], {
    encoding: "utf8",
  });
  if (error) throw error;
  return stdout.split(/\n(?! )/).filter(Boolean);
}

function ageFaults() {
  const playersPage = read(`${WEB}/templates/base.html`) + read(`${WEB}/templates/player.html`);
  return filesIn(`${WEB}/static`).flatMap((path) => {
    const version = playersPage.includes(path.slice(WEB.length)) ? OLDEST.players : OLDEST.dm;
    const found = path.endsWith(".css")
      ? tooNewInStyles(read(path), version)
      : path.endsWith(".js")
        ? tooNewInScript(read(path))
        : [];
    return [...new Set(found)].map((each) => `${path}: Safari ${version} lacks \`${each.trim()}\``);
  });
}

const biome = spawnSync("node_modules/.bin/biome", ["check", "--error-on-warnings", ...process.argv.slice(2)], {
  stdio: "inherit",
});
await writeTypes();
const forAll = typeFaults("tsconfig.json");
const forPlayers = typeFaults("tsconfig.players.json").filter((fault) => !forAll.includes(fault));
const faults = [
  ...forAll,
  ...forPlayers.map((fault) => `${fault} (Players have Safari ${OLDEST.players}.)`),
  ...ageFaults(),
].filter((fault) => !leftOut.some((pattern) => pattern.test(fault)));
for (const fault of faults) console.error(fault);
process.exitCode = biome.status !== 0 || faults.length > 0 ? 1 : 0;
