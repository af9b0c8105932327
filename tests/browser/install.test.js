// The real installer, given the command that a page shows.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import { join, relative } from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";
import { PROJECT, scratch, site, skill } from "./site.js";

const { open, root, url } = await site({
  "content/skills/many/SKILL.md": skill("many", "Dùng khi cần nhiều tệp.", "Text.\n").replaceAll("\n", "\r\n"),
  "content/skills/many/assets/logo.png": Buffer.from([0x89, 0x50, 0, 0xff]),
  [`content/skills/many/references/${"long-".repeat(30)}/hướng dẫn.md`]: "\uFEFFXin chào.\n",
  "content/skills/many/scripts/empty.py": "",
});

function files(folder) {
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = entries.map((entry) => join(entry.parentPath, entry.name));
  return Object.fromEntries(paths.map((path) => [relative(folder, path), readFileSync(path)]));
}

async function assertInstalls(words, names) {
  const [project, home] = [scratch(), scratch()];
  const env = { PATH: process.env.PATH, HOME: home, DISABLE_TELEMETRY: "1", DO_NOT_TRACK: "1" };
  await promisify(execFile)(join(PROJECT, "node_modules/.bin/skills"), [...words, "-a", "claude-code", "-y"], {
    cwd: project,
    env,
  });
  const installed = join(project, ".claude/skills");
  assert.deepEqual(readdirSync(installed).sort(), names);
  for (const name of names)
    assert.deepEqual(files(join(installed, name)), files(join(root, "content/skills", name)), name);
}

const PAGES = {
  "skills/writing-skills-that-trigger/": ["writing-skills-that-trigger"],
  "skills/many/": ["many"],
  "presets/skill-authoring/": ["choosing-agent-tools", "reviewing-skills", "writing-skills-that-trigger"],
};
for (const [path, names] of Object.entries(PAGES)) {
  test(`the command on /${path} installs the source's bytes`, async (t) => {
    const page = await open(t, path);
    const [npx, program, ...words] = (await page.locator(".command code").innerText()).split(" ");
    assert.deepEqual([npx, program], ["npx", "skills"]);
    await assertInstalls(words, names);
  });
}

test("the site's own address installs a skill by name", () =>
  assertInstalls(["add", url, "--skill", "indexing"], ["indexing"]));
