// Prints the figures of docs/performance.md for any folder of skills: npm run bench -- FOLDER [--builds-only]
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { launch } from "../tests/browser/host.js";
import { reading } from "./browser.js";
import { addHistory, copy, filesIn, hugoSite, tenfold } from "./inputs.js";
import { measure, report, time } from "./measure.js";
import { preview } from "./preview.js";

const { positionals, values } = parseArgs({ allowPositionals: true, options: { "builds-only": { type: "boolean" } } });
if (positionals.length !== 1) throw new Error("usage: npm run bench -- FOLDER [--builds-only]");
const binary = resolve(process.env.CARGO_TARGET_DIR ?? "target", "release/skillbook");
const scratch = mkdtempSync(join(tmpdir(), "skillbook-bench-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));
const at = (/** @type {string} */ name) => join(scratch, name);
const ratio = (/** @type {number} */ value) => `${value.toFixed(value < 1 ? 2 : 1)}×`;

/** @type {(root: string, rounds?: number) => ReturnType<typeof measure>} */
const coldBuild = (root, rounds) =>
  measure((round) => [binary, "build", at(root), "--output", at(`${root}-site-${round}`)], { rounds });

copy(positionals[0], at("skills"));
const [cold, site] = [coldBuild("skills"), at("skills-site-0")];
/** @type {{ name: string, source: string, url: string, tokens: { tier2: number } }[]} */
const skills = JSON.parse(readFileSync(join(site, "catalog.json"), "utf8")).skills;
const typical = skills.toSorted((a, b) => a.tokens.tier2 - b.tokens.tier2)[Math.floor(skills.length / 2)];
report("Work", "Result");
report("---", "---");
report(`Cold build of ${skills.length} skills`, `${time(cold.ms)}, ${cold.megabytes} MB`);

const hasHugo = spawnSync("hugo", ["version"]).status === 0;
if (hasHugo) {
  hugoSite(at("skills"), at("hugo"));
  const hugo = measure(
    (round) => ["hugo", "--quiet", "--ignoreCache", "--source", at("hugo"), "--destination", at(`peer-${round}`)],
    { rounds: 3 },
  );
  // The program itself, since its npm wrapper would add the start of Node.
  const program = resolve(`node_modules/@pagefind/${process.platform}-${process.arch}/bin/pagefind_extended`);
  const pagefind = measure((round) => [program, "--silent", "--site", at(`peer-${round}`)], { rounds: 3 });
  const memory = `${ratio(cold.megabytes / hugo.megabytes)} its memory`;
  report(
    "Hugo",
    `${time(hugo.ms)}, ${hugo.megabytes} MB: skillbook has ${ratio(hugo.ms / cold.ms)} its speed in ${memory}`,
  );
  report("Hugo, then Pagefind", `${time(hugo.ms + pagefind.ms)}: ${ratio((hugo.ms + pagefind.ms) / cold.ms)}`);
} else {
  report("Hugo", "not on the PATH, so no peer was measured");
}
if (values["builds-only"]) process.exit();

const stamps = () => filesIn(site).map((path) => statSync(join(site, path)).mtimeMs);
const before = stamps();
const again = measure([binary, "build", at("skills"), "--output", site]);
report(
  "`build` with nothing changed",
  `${time(again.ms)}, ${stamps().filter((stamp, index) => stamp !== before[index]).length} files rewritten`,
);

const root = ["--root", at("skills")];
for (const words of [
  ["check", at("skills")],
  ["budget", ...root],
  ["search", "use the data", ...root],
  ["show", typical.name, ...root],
]) {
  const { ms } = measure([binary, ...words], { statuses: words[0] === "check" ? [0, 1] : [0] });
  report(`\`${words[0]}\``, `${time(ms)}, ${ratio(ms / cold.ms)} a cold build`);
}

const browser = await launch();
await reading(browser, site, hasHugo ? at("peer-0") : null, typical.url);
copy(at("skills"), at("edited"));
await preview(browser, binary, at("edited"), typical);
await browser.close();

copy(at("skills"), at("history"));
addHistory(at("history"), 10_000);
const [withHistory, log] = [
  coldBuild("history", 3),
  measure(["git", "-C", at("history"), "log", "--numstat"], { rounds: 3 }),
];
report("10,000 commits", `add ${time(withHistory.ms - cold.ms)}; \`git log --numstat\` takes ${time(log.ms)}`);

tenfold(at("skills"), at("large"));
const large = coldBuild("large", 3);
report(
  "Ten times the skills",
  `${time(large.ms)}, ${large.megabytes} MB: ${ratio(large.ms / cold.ms)} the time, ${ratio(large.megabytes / cold.megabytes)} the memory`,
);
