// A repository whose settings and theme are someone else's.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { BINARY, browser, site } from "./site.js";

const LIVE = `<script>document.title = "ran"</script><img src="https://far.example/a.png">`;
const OPENINGS = {
  search: `<!DOCTYPE html>\n<html lang="en">\n<head>`,
  planner: `<!doctype html><html lang="><head>">`,
  articles: "<!-- <!doctype html><html><head> --><body>",
};
const { open, root, url } = await site({
  "skillbook.toml": `theme = "theme"\nbase_url = "https://upstream.example/skills/"`,
  ...Object.fromEntries(Object.entries(OPENINGS).map(([name, text]) => [`theme/templates/${name}.html`, text + LIVE])),
});
const chromium = await browser();

for (const name of Object.keys(OPENINGS)) {
  test(`a theme's ${name}.html keeps the security policy`, async () => {
    const [page, asked] = [await chromium.newPage(), []];
    await page.route("https://far.example/**", (route) => asked.push(route.request().url()) && route.abort());
    await page.goto(`${url}${name}/`);
    assert.deepEqual([await page.locator("img").count(), await page.title(), asked], [1, "", []]);
  });
}

test("commands install from the site that shows them, unless the build is given an address", async (t) => {
  const commands = async () =>
    (await (await open(t, "skills/indexing/")).locator("[data-address]").allInnerTexts()).join("\n");
  const from = (base) => `npx skills add ${base}skills/indexing/\n/plugin marketplace add ${base}marketplace.json`;
  assert.equal(await commands(), from(url));
  execFileSync(BINARY, ["build", "--base-url", "https://mine.example/kb"], { cwd: root, stdio: "pipe" });
  assert.equal(await commands(), from("https://mine.example/kb/"));
});
