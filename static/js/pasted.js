// MCP servers that a reader pastes. They are read as src/content/mcp.rs reads files, and kept in this browser.
import { store } from "./dom.js";
import { estimate } from "./tokens.js";

/** @typedef {import("./budget.js").ServerCost} ServerCost */

/**
 * A server's cost, or the key of what is wrong with the text.
 * @param {string} name
 * @param {string} text
 * @param {import("./tokens.js").Model} model
 * @returns {ServerCost | "invalid" | "partial"}
 */
export function readServer(name, text, model) {
  let pages;
  try {
    pages = [JSON.parse(text.trim().normalize("NFC"))].flat().map((item) => item.result ?? item);
  } catch {
    return "invalid";
  }
  if (pages.at(-1)?.nextCursor) return "partial";
  const tools = pages.flatMap((page) => page.tools ?? page);
  if (!tools.every((tool) => typeof tool?.name === "string")) return "invalid";
  const cost = { name, tools: tools.length, eager: 0, deferred: 0 };
  for (const tool of tools) {
    const sent = {
      name: tool.name,
      description: tool.description ?? "",
      input_schema: tool.inputSchema ?? tool.input_schema ?? tool.parameters ?? {},
    };
    cost.eager += estimate(JSON.stringify(sent), model);
    cost.deferred += estimate(tool.name, model);
  }
  return cost;
}

/** @returns {ServerCost[]} */
export function keptServers() {
  try {
    return JSON.parse(localStorage.getItem("skillbook.servers") ?? "[]");
  } catch {
    return [];
  }
}

/** @param {ServerCost[]} servers */
export function keepServers(servers) {
  store("servers", JSON.stringify(servers));
}
