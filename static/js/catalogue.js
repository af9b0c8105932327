// Filters and sorts the catalogue's rows, keeping the choice in the address.
import { fill, find, recall, remember, showItems } from "./dom.js";
import { fold, holdingAll } from "./words.js";

const DAY = 24 * 60 * 60 * 1000;

/** @param {HTMLElement} item */
function readRow(item) {
  const { group = "", langs = "", updated = "", rules, explained, tier1, tier2, tier3 } = item.dataset;
  /** @type {Record<string, number>} */
  const tokens = { tier1: Number(tier1), tier2: Number(tier2), tier3: Number(tier3) };
  const text = fold(item.querySelector(".what")?.textContent ?? "");
  // A skill in which no rule was found has no share to filter or sort by.
  const share = Number(rules) ? Number(explained) / Number(rules) : -1;
  return { item, text, group, langs: langs.split(" "), updated, tokens, share };
}

/** @typedef {ReturnType<typeof readRow>} Row */

/** @type {Record<string, (value: string) => (row: Row) => boolean>} */
const FILTERS = {
  q: (typed) => {
    const passes = holdingAll(typed);
    return (row) => passes(row.text);
  },
  group: (group) => (row) => row.group === group,
  lang: (lang) => (row) => row.langs.includes(lang),
  cost: (choice) => {
    const [tier, limit] = choice.split("-");
    return (row) => row.tokens[tier] <= Number(limit);
  },
  explained: (choice) => (row) =>
    choice === "all" ? row.share === 1 : choice === "some" ? row.share > 0 : row.share === 0,
  days: (days) => (row) => Date.now() - Date.parse(row.updated) <= Number(days) * DAY,
};

/** @type {(a: string, b: string) => number} */
const compare = (a, b) => Number(a > b) - Number(a < b);

/** @type {(key: string) => (a: Row, b: Row) => number} */
const order = (key) => (a, b) => {
  if (key === "explained") return b.share - a.share;
  if (key === "updated") return compare(b.updated, a.updated);
  if (key === "group") return compare(a.group, b.group);
  if (key === "lang") return compare(a.langs[0], b.langs[0]);
  return key ? b.tokens[key] - a.tokens[key] : 0;
};

/** @param {HTMLFormElement} form */
function attach(form) {
  const list = find(document, ".skills", HTMLElement);
  const count = find(document, "[data-shown]", HTMLElement);
  const rows = [...list.querySelectorAll("li")].map(readRow);

  /** @type {(state: Map<string, string>, batch?: number) => void} */
  function show(state, batch) {
    const tests = [...state]
      .filter(([name, value]) => value && name in FILTERS)
      .map(([name, value]) => FILTERS[name](value));
    const shown = rows.filter((row) => tests.every((test) => test(row))).sort(order(state.get("sort") ?? ""));
    const items = shown.map((row) => row.item);
    showItems(list, items, batch);
    const total = rows.length;
    count.textContent = tests.length ? fill(count.dataset.shown, { shown: shown.length, total }) : String(total);
    find(document, ".empty", HTMLElement).hidden = shown.length > 0;
  }

  const chosen = () => new Map([...new FormData(form)].map(([name, value]) => [name, String(value).trim()]));
  form.addEventListener("input", () => {
    const state = chosen();
    show(state);
    remember(state);
  });
  form.addEventListener("submit", (event) => event.preventDefault());
  recall(form);
  // All at once, so that going back to the page finds the place where it was left.
  if ([...chosen().values()].some(Boolean)) show(chosen(), Infinity);
}

const form = document.querySelector(".filters");
if (form instanceof HTMLFormElement) attach(form);
