// A static host that behaves as GitHub Pages does, and a browser to visit it. The benchmark uses both too.
import { existsSync, readFileSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { delimiter, extname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { chromium } from "playwright-core";

/** @type {Record<string, string>} */
const COMPRESSED_TYPES = {
  ".html": "text/html; charset=utf-8",
  ".css": "text/css",
  ".js": "text/javascript",
  ".json": "application/json",
  ".svg": "image/svg+xml",
};

/**
 * Serves a folder under /kb/, and logs each request with the bytes sent.
 * @param {string} folder
 */
export async function host(folder) {
  /** @type {{ path: string, bytes: number }[]} */
  const log = [];
  /** @type {Map<string, Buffer>} */
  const compressed = new Map();
  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url ?? "/", "http://127.0.0.1");
    const wanted = join(
      folder,
      decodeURIComponent(pathname.slice("/kb".length)),
      pathname.endsWith("/") ? "index.html" : "",
    );
    const found = pathname.startsWith("/kb/") && existsSync(wanted) && statSync(wanted).isFile();
    const file = found ? wanted : join(folder, "404.html");
    const type = COMPRESSED_TYPES[extname(file)];
    const plain = existsSync(file) ? readFileSync(file) : Buffer.alloc(0);
    const version = `${file} ${plain.length && statSync(file).mtimeMs}`;
    if (type && !compressed.has(version)) compressed.set(version, gzipSync(plain));
    const body = compressed.get(version) ?? plain;
    log.push({ path: pathname, bytes: body.length });
    const headers = type ? { "Content-Type": type, "Content-Encoding": "gzip" } : {};
    response.writeHead(found ? 200 : 404, { ...headers, "Cache-Control": "max-age=600" }).end(body);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", () => resolve(null)));
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { url: `http://127.0.0.1:${port}/kb/`, log, close: () => server.close().closeAllConnections() };
}

/** Starts the Chromium that `CHROMIUM` names, or else the one on the PATH. */
export function launch() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const onPath = ["chromium", "google-chrome", "chromium-browser"].flatMap((name) =>
    folders.map((folder) => join(folder, name)),
  );
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
  if (!executablePath) throw new Error("Install Chromium, or set CHROMIUM to its path.");
  return chromium.launch({ executablePath, args: ["--disable-background-networking", "--disable-component-update"] });
}
