import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { site, skill } from "./site.js";

const { open, json, root, url } = await site({
  "content/ops/heavy/SKILL.md": skill(
    "heavy",
    "Dùng khi cần triển khai dịch vụ.",
    `Never guess.\n\n${"word ".repeat(4000)}`,
  ),
});

const numbered = Array.from({ length: 240 }, (_, number) => `${number % 2 ? "odd" : "even"}-${100 + number}`).sort();
const long = await site(Object.fromEntries(numbered.map((name) => [`content/${name}/SKILL.md`, skill(name, "Use.")])));

const names = (page) => page.locator(".skills li:visible .name").allTextContents();
const figure = async (page, name) =>
  Number((await page.locator(`[data-figure=${name}]`).innerText()).split("·")[0].replace(/\D/g, ""));

test("the catalogue filters and sorts, and its address restores that", async (t) => {
  const page = await open(t, "");
  await page.getByRole("searchbox", { name: "Filter" }).fill("trien khai");
  assert.deepEqual(await names(page), ["heavy"]);
  await page.getByRole("searchbox", { name: "Filter" }).fill("");
  await page.selectOption("[name=lang]", "vi");
  await page.selectOption("[name=sort]", "tier2");
  assert.equal(page.url(), `${url}?lang=vi&sort=tier2`);
  await page.reload();
  assert.deepEqual([(await names(page))[0], (await names(page)).length], ["heavy", 3]);
  for (const [query, count] of [
    ["group=ops", 1],
    ["explained=all", 4],
    ["explained=none", 1],
    ["cost=tier2-2500", 4],
    ["cost=tier3-0", 2],
  ]) {
    await page.goto(`${url}?${query}`);
    assert.equal((await names(page)).length, count, query);
  }
});

test("a long catalogue ends with the rows of the last filter, however fast the filters change", async (t) => {
  const page = await long.open(t, "");
  await page.getByRole("searchbox", { name: "Filter" }).evaluate((field) => {
    for (field.value of ["even-", "", "odd-"]) field.dispatchEvent(new Event("input", { bubbles: true }));
  });
  await page.getByRole("link", { name: numbered.at(-1) }).waitFor();
  assert.deepEqual(await names(page), numbered.slice(120));
});

test("a selection too long for a host to take is restored from the address too", async (t) => {
  const page = await long.open(t, "planner/");
  await page.getByLabel("even-100").waitFor();
  await page.getByRole("button", { name: "All" }).click();
  const [chosen, address] = [await figure(page, "always"), page.url()];
  assert.equal(new URL(address).search, "");
  const shared = await long.open(t, address.slice(long.url.length));
  await shared.getByLabel(numbered.at(-1)).waitFor();
  assert.equal(await figure(shared, "always"), chosen);
  await shared.getByRole("button", { name: "None" }).click();
  assert.equal(shared.url(), `${long.url}planner/`);
});

test("the planner and the command agree, and the address restores the selection", async (t) => {
  const page = await open(t, "planner/");
  await page.getByLabel("skill-authoring").check();
  await page.getByLabel("heavy").check();
  await page.getByLabel("tracker").check();
  await page.getByLabel("Requests").fill("20");
  await page.reload();
  await page.waitForSelector(".listed li");
  const budget = json("budget", "heavy", "--preset", "skill-authoring", "--mcp", "tracker", "--requests", "20");
  const { totals, session_cost: cost } = budget;
  const expected = {
    always: totals.always,
    everything: totals.everything,
    eager: totals.tools_eager,
    deferred: totals.tools_deferred,
  };
  for (const [name, value] of Object.entries({
    ...expected,
    stable: cost.stable,
    changing: cost.changing,
    session_deferred: cost.deferred,
  })) {
    assert.equal(await figure(page, name), value, name);
  }
  assert.deepEqual(
    (await page.locator(".listed li").allTextContents()).sort(),
    budget.skills.map((skill) => skill.listing).sort(),
  );
  assert.equal(
    await page.locator("[data-commands] code").textContent(),
    `npx skills add ${url}presets/skill-authoring/\nnpx skills add ${url}skills/heavy/`,
  );
});

test("a small window overflows the listing, and unticking a preset's skill keeps the others", async (t) => {
  const page = await open(t, "planner/?presets=skill-authoring&window=10000");
  await page.getByText("Some skills will lose their descriptions").waitFor();
  await page.getByLabel("choosing-agent-tools").uncheck();
  assert.equal(page.url(), `${url}planner/?skills=reviewing-skills,writing-skills-that-trigger&window=10000`);
});

test("the planner's filter narrows the list, and what All ticks", async (t) => {
  const page = await open(t, "planner/");
  await page.getByLabel("heavy").waitFor();
  await page.getByRole("searchbox", { name: "Filter" }).fill("trien khai");
  assert.equal(await page.locator("[data-list=skills] li").count(), 1);
  await page.getByRole("button", { name: "All" }).click();
  assert.equal(page.url(), `${url}planner/?skills=heavy`);
});

test("a pasted server costs what the command says, and stays in the browser", async (t) => {
  const page = await open(t, "planner/");
  await page.getByText("Add a server of your own").click();
  await page.getByLabel("tools/list").fill("{ not json");
  await page.getByRole("button", { name: "Add", exact: true }).click();
  await page.getByText("This is not JSON").waitFor();
  await page.getByLabel("tools/list").fill(readFileSync(join(root, "content/mcp/tracker.json"), "utf8"));
  await page.getByRole("button", { name: "Add", exact: true }).click();
  await page.reload();
  await page.getByRole("button", { name: "Remove" }).waitFor();
  assert.equal(await figure(page, "eager"), json("budget", "--mcp", "tracker").totals.tools_eager);
  await page.getByRole("button", { name: "Remove" }).click();
  assert.equal(await figure(page, "eager"), 0);
});

test("a pasted tool's schema counts under each name that the command reads", async (t) => {
  for (const key of ["inputSchema", "input_schema", "parameters"]) {
    const saved = JSON.stringify({ tools: [{ name: "find", [key]: { type: "object", required: ["query"] } }] });
    writeFileSync(join(root, "saved.json"), saved);
    const page = await open(t, "planner/");
    await page.getByLabel("heavy").waitFor();
    await page.getByText("Add a server of your own").click();
    await page.getByLabel("tools/list").fill(saved);
    await page.getByRole("button", { name: "Add", exact: true }).click();
    assert.equal(await figure(page, "eager"), json("budget", "--mcp", "saved.json").totals.tools_eager, key);
  }
});
