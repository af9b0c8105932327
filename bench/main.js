// Prints the figures of docs/performance.md for any folder of skills: npm run bench -- FOLDER [--builds-only]
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { launch } from "../tests/browser/host.js";
import { reading } from "./browser.js";
import { addHistory, copy, filesIn, hugoSite, tenfold } from "./inputs.js";
import { measure, report, run, time } from "./measure.js";
import { preview } from "./preview.js";

const { positionals, values } = parseArgs({ allowPositionals: true, options: { "builds-only": { type: "boolean" } } });
if (positionals.length !== 1) throw new Error("usage: npm run bench -- FOLDER [--builds-only]");
const binary = resolve(process.env.CARGO_TARGET_DIR ?? "target", "release/skillbook");
const scratch = mkdtempSync(join(tmpdir(), "skillbook-bench-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));
const at = (/** @type {string} */ name) => join(scratch, name);
const ratio = (/** @type {number} */ value) => `${value.toFixed(value < 1 ? 2 : 1)}×`;

/** @type {(root: string) => (round: number) => string[]} */
const coldBuild = (root) => (round) => [binary, "build", at(root), "--output", at(`${root}-site-${round}`)];

const [root, site] = [at("skills"), at("site")];
const build = [binary, "build", root, "--output", site];
copy(positionals[0], root);
run(build);
/** @type {{ name: string, source: string, url: string, tokens: { tier2: number } }[]} */
const skills = JSON.parse(readFileSync(join(site, "catalog.json"), "utf8")).skills;
const typical = skills.toSorted((a, b) => a.tokens.tier2 - b.tokens.tier2)[Math.floor(skills.length / 2)];

/** @type {Parameters<typeof measure>[0]} */
const commands = { cold: coldBuild("skills") };
if (!values["builds-only"]) {
  copy(root, at("history"));
  addHistory(at("history"), 10_000);
  tenfold(root, at("large"));
  commands.again = () => build;
  commands.check = () => [binary, "check", root];
  commands.budget = () => [binary, "budget", "--root", root];
  commands.search = () => [binary, "search", "use the data", "--root", root];
  commands.show = () => [binary, "show", typical.name, "--root", root];
  commands.log = () => ["git", "-C", at("history"), "log", "--numstat"];
  commands.history = coldBuild("history");
  commands.large = coldBuild("large");
}
if (spawnSync("hugo", ["version"]).status === 0) {
  hugoSite(root, at("hugo"));
  const hugo = ["hugo", "--quiet", "--ignoreCache", "--source", at("hugo")];
  // The program itself, since its npm wrapper would add the start of Node.
  const pagefind = resolve(`node_modules/@pagefind/${process.platform}-${process.arch}/bin/pagefind_extended`);
  commands.hugo = (round) => [...hugo, "--destination", at(`peer-${round}`)];
  commands.pagefind = (round) => [pagefind, "--silent", "--site", at(`peer-${round}`)];
}

const stamps = () => filesIn(site).map((path) => statSync(join(site, path)).mtimeMs);
const before = stamps();
const { cold, hugo, pagefind, again, history, log, large, ...readers } = measure(commands);
const rewritten = stamps().filter((stamp, index) => stamp !== before[index]).length;

/** @type {(result: typeof cold) => string} */
const cost = ({ ms, megabytes }) => `${time(ms)}, ${megabytes} MB`;
report("Work", "Result");
report("---", "---");
report(`Cold build of ${skills.length} skills`, cost(cold));
if (hugo) {
  const [speed, memory] = [ratio(hugo.ms / cold.ms), ratio(cold.megabytes / hugo.megabytes)];
  report("Hugo", `${cost(hugo)}: skillbook has ${speed} its speed in ${memory} its memory`);
  report("Hugo, then Pagefind", `${time(hugo.ms + pagefind.ms)}: ${ratio((hugo.ms + pagefind.ms) / cold.ms)}`);
} else {
  report("Hugo", "not on the PATH, so no peer was measured");
}
if (values["builds-only"]) process.exit();

report("`build` with nothing changed", `${time(again.ms)}, ${rewritten} files rewritten`);
for (const [name, { ms }] of Object.entries(readers)) {
  report(`\`${name}\``, `${time(ms)}, ${ratio(ms / cold.ms)} a cold build`);
}
report("10,000 commits", `add ${time(history.ms - cold.ms)}; \`git log --numstat\` takes ${time(log.ms)}`);
const [longer, larger] = [ratio(large.ms / cold.ms), ratio(large.megabytes / cold.megabytes)];
report("Ten times the skills", `${cost(large)}: ${longer} the time, ${larger} the memory`);

const browser = await launch();
await reading(browser, site, hugo ? at("peer-0") : null, typical.url);
await preview(browser, binary, root, typical);
await browser.close();
