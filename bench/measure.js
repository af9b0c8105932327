// Times commands, and prints the results.
import { spawnSync } from "node:child_process";

/** @param {number[]} values */
export const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];

/** @type {(work: string, result: string) => void} */
export const report = (work, result) => console.log(`| ${work} | ${result} |`);

/** @param {number} ms */
export const time = (ms) => (ms < 1000 ? `${Math.round(ms)} ms` : `${(ms / 1000).toFixed(2)} s`);

/**
 * The median time and peak memory of a command, which must succeed. Memory comes from GNU time.
 * @param {string[] | ((round: number) => string[])} command
 * @param {{ rounds?: number, statuses?: number[] }} [options]
 */
export function measure(command, { rounds = 5, statuses = [0] } = {}) {
  const runs = Array.from({ length: rounds }, (_, round) => {
    const words = Array.isArray(command) ? command : command(round);
    // Otherwise the last run's files are still being written out during this one.
    spawnSync("sync");
    const started = performance.now();
    const run = spawnSync("time", ["-f", "%M", ...words], { encoding: "utf8", stdio: ["ignore", "ignore", "pipe"] });
    const ms = performance.now() - started;
    if (!statuses.includes(run.status ?? -1)) throw new Error(`${words.join(" ")} failed: ${run.error ?? run.stderr}`);
    return { ms, megabytes: Number(run.stderr.trim().split("\n").at(-1)) / 1024 };
  });
  return { ms: median(runs.map((run) => run.ms)), megabytes: Math.round(median(runs.map((run) => run.megabytes))) };
}
