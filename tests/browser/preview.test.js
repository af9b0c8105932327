import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { BINARY, browser, library } from "./site.js";

const chromium = await browser();

test("an edit reloads the page at the same place, and a bad one shows its cause", async (t) => {
  const root = library();
  const server = spawn(BINARY, ["serve", root, "--port", "0"], { stdio: ["ignore", "pipe", "ignore"] });
  t.after(() => server.kill());
  const [url] = String(await once(server.stdout, "data")).match(/http\S+/);
  const page = await chromium.newPage();
  await page.goto(`${url}skills/indexing/`);
  await page.evaluate(() => scrollTo(0, 900));

  appendFileSync(join(root, "content/skills/indexing/SKILL.md"), "\nA fresh line.\n");
  await page.getByText("A fresh line.").waitFor();
  await page.waitForFunction(() => scrollY === 900);

  const settings = readFileSync(join(root, "skillbook.toml"), "utf8");
  writeFileSync(join(root, "skillbook.toml"), `titel = "x"\n${settings}`);
  await page.getByRole("alert").getByText("did you mean `title`?").waitFor();
  assert.equal(await page.getByText("A fresh line.").count(), 1);

  writeFileSync(join(root, "skillbook.toml"), settings.replace("The skillbook handbook", "Renamed"));
  await page.getByRole("link", { name: "Renamed" }).waitFor();
  assert.equal(await page.getByRole("alert").count(), 0);
});
