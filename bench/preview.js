// From saving a skill to seeing the change in Chromium.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { median, report, time } from "./measure.js";

/**
 * @param {import("playwright-core").Browser} browser
 * @param {string} binary
 * @param {string} root Is edited.
 * @param {{ source: string, url: string }} skill
 */
export async function preview(browser, binary, root, skill) {
  const server = spawn(binary, ["serve", root, "--port", "0"], { stdio: ["ignore", "pipe", "ignore"] });
  try {
    const address = /http\S+/.exec(String(await once(server.stdout, "data")))?.[0] + skill.url;
    const page = await browser.newPage();
    await page.goto(address);
    const [served, shown] = /** @type {number[][]} */ ([[], []]);
    for (let round = 0; round < 9; round++) {
      await page.waitForTimeout(300);
      const [response, loaded] = [page.waitForResponse(address), page.waitForEvent("domcontentloaded")];
      const started = performance.now();
      appendFileSync(join(root, skill.source), `\nEdit number ${round}.\n`);
      await response;
      served.push(performance.now() - started);
      await loaded;
      shown.push(performance.now() - started);
      await page.getByText(`Edit number ${round}.`).waitFor();
    }
    await page.close();
    report(
      "`serve`: save to updated page",
      `${time(median(served))} until it is served, ${time(median(shown))} until Chromium has it`,
    );
  } finally {
    server.kill();
  }
}
