// The planner's selection: what is ticked, its place in the address, and the commands that install it.
import { element, find, recall, remember, remembered, shellAddress, showItems } from "./dom.js";
import { fold, holdingAll } from "./words.js";
import { keepServers, keptServers, readServer } from "./pasted.js";
import { draw, tokens } from "./planner-outcome.js";

/**
 * @typedef {object} Data
 * @property {import("./planner-outcome.js").Skill[]} skills
 * @property {{ id: string, name: string, skills: string[] }[]} presets
 * @property {import("./budget.js").ServerCost[]} servers
 * @property {import("./tokens.js").Model} model
 */

const form = find(document, ".planner", HTMLFormElement);
/** @type {Data} */
const data = await (await fetch("data.json", { cache: "no-cache" })).json();
const address = remembered();
const named = (/** @type {string} */ key) => new Set(address.get(key)?.split(",").filter(Boolean));
/** Skills ticked one by one, presets, and servers. */
const ticked = { skills: named("skills"), presets: named("presets"), mcp: new Set(address.getAll("mcp")) };
const numbers = [...form.querySelectorAll("input")].filter((input) => input.type === "number");
let pasted = keptServers();

const chosenPresets = () => data.presets.filter((preset) => ticked.presets.has(preset.id));
const inPresets = () => new Set(chosenPresets().flatMap((preset) => preset.skills));
const servers = () => [...data.servers.filter(({ name }) => !pasted.some((own) => own.name === name)), ...pasted];
const listOf = (/** @type {string} */ name) => find(form, `[data-list="${name}"]`, HTMLFieldSetElement);

/**
 * @param {string} id
 * @param {string} label
 * @param {string} note
 * @param {string} figure
 */
function choice(id, label, note, figure) {
  const text = element("span", {}, label, " ", element("span", { className: "fine" }, note));
  const box = element("input", { type: "checkbox", value: id });
  return element("li", {}, element("label", {}, box, text), element("span", { className: "fine" }, figure));
}

/** @type {Map<string, HTMLInputElement[]>} Each list's boxes, those that a filter hides too. */
const boxes = new Map();

/** @type {(name: string, items: HTMLElement[]) => void} */
function show(name, items) {
  const own = items.map((item) => find(item, "input", HTMLInputElement));
  boxes.set(name, own);
  showItems(find(listOf(name), "ul", HTMLElement), items);
}

function showServers() {
  const items = servers().map((server) => {
    const item = choice(server.name, server.name, "", tokens(server.eager));
    const onclick = () => replacePasted(server.name, []);
    if (pasted.includes(server))
      item.append(element("button", { type: "button", onclick }, listOf("mcp").dataset.remove ?? ""));
    return item;
  });
  show("mcp", items);
}

/**
 * @param {string} name
 * @param {typeof pasted} replacement
 */
function replacePasted(name, replacement) {
  pasted = [...pasted.filter((server) => server.name !== name), ...replacement];
  keepServers(pasted);
  ticked.mcp[replacement.length ? "add" : "delete"](name);
  showServers();
  update();
}

function update() {
  const included = inPresets();
  const chosen = data.skills.filter((skill) => ticked.skills.has(skill.id) || included.has(skill.id));
  const checked = { ...ticked, skills: new Set(chosen.map((skill) => skill.id)) };
  for (const [name, ids] of Object.entries(checked)) {
    for (const box of boxes.get(name) ?? []) box.checked = ids.has(box.value);
  }
  const figure = (/** @type {HTMLInputElement} */ input) =>
    input.valueAsNumber >= 0 ? input.valueAsNumber : Number(input.defaultValue);
  const figures = Object.fromEntries(numbers.map((input) => [input.name, figure(input)]));
  // Only one skill of a name can be installed, and the last command wins.
  const installed = [...new Map(chosen.map((skill) => [skill.name, skill])).values()];
  draw(
    installed,
    servers().filter((server) => ticked.mcp.has(server.name)),
    figures,
  );

  const alone = installed.filter((skill) => skill.installable && !included.has(skill.id));
  const pages = [...chosenPresets().map(({ id }) => `presets/${id}/`), ...alone.map(({ id }) => `skills/${id}/`)];
  const commands = pages.map((page) => `npx skills add ${shellAddress(page)}`);
  find(form, "[data-commands] code", HTMLElement).textContent = commands.join("\n");

  /** @type {[string, unknown][]} */
  const state = [
    ["presets", [...ticked.presets].join()],
    ["skills", [...ticked.skills].join()],
  ];
  ticked.mcp.forEach((name) => state.push(["mcp", name]));
  numbers
    .filter((input) => input.value !== input.defaultValue)
    .forEach((input) => state.push([input.name, input.value]));
  remember(state);
}

/**
 * Unticking a skill of a ticked preset keeps the preset's other skills, one by one.
 * @param {string[]} ids
 * @param {boolean} on
 */
function tickSkills(ids, on) {
  const changed = new Set(ids);
  for (const preset of chosenPresets().filter(({ skills }) => !on && skills.some((id) => changed.has(id)))) {
    ticked.presets.delete(preset.id);
    preset.skills.forEach((id) => ticked.skills.add(id));
  }
  ids.forEach((id) => ticked.skills[on ? "add" : "delete"](id));
}

const skillItems = data.skills.map((skill) => choice(skill.id, skill.name, skill.note, tokens(skill.tier1)));
const searchable = data.skills.map((skill) => fold(`${skill.name} ${skill.note} ${skill.listing}`));
const filter = find(form, "[data-filter]", HTMLInputElement);

/** The indices of the skills that the filter lets through. */
function filtered() {
  const passes = holdingAll(filter.value);
  return [...searchable.keys()].filter((index) => passes(searchable[index]));
}

form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("input", ({ target }) => {
  if (!(target instanceof HTMLInputElement) || "paste" in target.dataset) return;
  if (target === filter) {
    const items = filtered().map((index) => skillItems[index]);
    showItems(find(listOf("skills"), "ul", HTMLElement), items);
    return;
  }
  const list = target.closest("[data-list]")?.getAttribute("data-list");
  if (list === "skills") tickSkills([target.value], target.checked);
  if (list === "presets" || list === "mcp") ticked[list][target.checked ? "add" : "delete"](target.value);
  update();
});

for (const button of form.querySelectorAll("[data-tick]")) {
  button.addEventListener("click", () => {
    const on = button.getAttribute("data-tick") === "all";
    // A note marks a translation or a second skill of its name, which "all" would install over the first.
    const visible = filtered()
      .map((index) => data.skills[index])
      .filter((skill) => !(on && skill.note));
    tickSkills(
      visible.map((skill) => skill.id),
      on,
    );
    update();
  });
}

find(form, "[data-paste=add]", HTMLButtonElement).addEventListener("click", () => {
  const [name, json] = [
    find(form, "[data-paste=name]", HTMLInputElement),
    find(form, "[data-paste=json]", HTMLTextAreaElement),
  ];
  const problem = find(form, ".problem", HTMLElement);
  const server = readServer(name.value.trim() || `MCP ${pasted.length + 1}`, json.value, data.model);
  problem.textContent = typeof server === "string" ? (problem.dataset[server] ?? "") : "";
  if (typeof server === "string") return;
  name.value = json.value = "";
  replacePasted(server.name, [server]);
});

show("skills", skillItems);
show(
  "presets",
  data.presets.map((preset) => choice(preset.id, preset.name, "", String(preset.skills.length))),
);
listOf("presets").hidden = !data.presets.length;
showServers();
recall(form);
update();
