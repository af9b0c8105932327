import assert from "node:assert/strict";
import { test } from "node:test";
import { site, skill } from "./site.js";

const { open, json, log, url } = await site({
  "content/skills/signs/SKILL.md": skill(
    "signs",
    "Use when writing C++, .NET or Next.js.",
    "## 数据\n\n数据库索引的成本\n\nhoà <b>bình</b>\n",
  ),
});

const hits = (page) =>
  page.locator("#search-results a").evaluateAll((links) => links.map((link) => decodeURI(link.href)));

test("the browser and the command give the same hits", async (t) => {
  const queries = [
    "indexing",
    "prompt cache",
    "duoc",
    "ngu canh",
    "ngữ cảnh".normalize("NFD"),
    "hòa",
    "索引",
    "c++",
    ".net",
    "next.js",
  ];
  for (const query of [...queries, "reviewing skills", "the", "desc", "s", "what an index co"]) {
    const expected = json("search", query).hits.map((hit) => url + hit.url);
    assert.ok(expected.length, query);
    const page = await open(t, `search/?q=${encodeURIComponent(query)}`);
    await page.waitForSelector("#search-results a");
    assert.deepEqual(await hits(page), expected, query);
  }
});

test("it opens by keyboard, loads nothing before that, and leads to the section", async (t) => {
  log.length = 0;
  const page = await open(t, "skills/indexing/");
  assert.deepEqual(
    log.filter(({ path }) => /search|lookup/.test(path)),
    [],
  );
  await page.keyboard.press("Control+k");
  await page.keyboard.type("binh hoa");
  await page.locator(".hits li:first-child mark", { hasText: "bình" }).waitFor();
  assert.ok((await page.locator(".hits p").first().innerText()).includes("<b>bình</b>"));
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await page.waitForURL(`${url}skills/signs/#${encodeURIComponent("数据")}`);
});

test("Enter does nothing while an input method is composing", async (t) => {
  const page = await open(t, "");
  await page.keyboard.press("/");
  await page.keyboard.type("indexing");
  await page.waitForSelector(".hits a");
  const input = page.locator(".search input").first();
  await input.dispatchEvent("keydown", { key: "Enter", isComposing: true });
  await input.fill("signs");
  await page.locator(".hits li:first-child b", { hasText: "signs" }).waitFor();
  assert.equal(page.url(), url);
  await input.press("Enter");
  await page.waitForURL(`${url}skills/signs/`);
});

test("hits are filtered by kind, paged, and kept in the address", async (t) => {
  const page = await open(t, "search/?q=skill");
  await page.getByRole("button", { name: "Show more" }).click();
  await page.locator("#search-results a").nth(10).waitFor();
  await page.getByRole("radio", { name: "Files" }).check();
  const expected = json("search", "skill", "--kind", "file").hits.map((hit) => url + hit.url);
  await page.getByText(`${expected.length} found`, { exact: true }).waitFor();
  assert.deepEqual(await hits(page), expected);
  assert.equal(page.url(), `${url}search/?q=skill&kind=file`);
  await page.locator(".search input").first().fill("zzzz");
  await page.getByText("No page has all of these words.").waitFor();
});
