// The search box, in the dialog and on the search page.
import { element, fill, find, recall, remember, root } from "./dom.js";
import { Index } from "./lookup.js";
import { split } from "./words.js";

const PAGE_SIZE = 10;
const EXCERPT_LENGTH = 200;
const LEAD_LENGTH = 60;

/**
 * The stretch of a passage around its matching words, with those marked.
 * @param {string} passage
 * @param {(key: string) => boolean} isMarked
 */
function highlighted(passage, isMarked) {
  const text = passage.replace(/\s+/g, " ").trim();
  const words = split(text);
  const marks = words.filter((word) => isMarked(word.key));
  const variety = (/** @type {number} */ from) => {
    const near = marks.filter(({ start }) => start >= from && start < from + EXCERPT_LENGTH - LEAD_LENGTH);
    return new Set(near.map((word) => word.key)).size;
  };
  const focus = marks.map((word) => word.start).sort((a, b) => variety(b) - variety(a) || a - b)[0] ?? 0;
  const start = focus > LEAD_LENGTH ? (words.find((word) => word.start >= focus - LEAD_LENGTH)?.start ?? 0) : 0;
  const end = words.find((word) => word.end >= start + EXCERPT_LENGTH)?.end ?? text.length;
  /** @type {(Node | string)[]} */
  const parts = [start > 0 ? "…" : ""];
  let at = start;
  for (const mark of marks.filter((word) => word.start >= start && word.end <= end)) {
    parts.push(text.slice(at, mark.start), element("mark", {}, text.slice(mark.start, mark.end)));
    at = mark.end;
  }
  return [...parts, text.slice(at, end), end < text.length ? "…" : ""];
}

/**
 * @param {HTMLElement} box
 * @param {boolean} ownsAddress Whether the query lives in the page's address.
 */
export function attach(box, ownsAddress) {
  const form = find(box, "form", HTMLFormElement);
  const input = find(form, "input", HTMLInputElement);
  const list = find(box, ".hits", HTMLOListElement);
  const status = find(box, "[role=status]", HTMLElement);
  const more = find(box, ".more", HTMLButtonElement);
  const kindNames = box.dataset.kinds?.split("|") ?? [];
  /** @type {Promise<Index> | undefined} */
  let opening;
  let latest = 0;
  let shown = PAGE_SIZE;

  /** @param {number} ticket */
  async function answer(ticket) {
    const [query, kind] = [input.value.trim(), String(new FormData(form).get("kind") ?? "")];
    if (ownsAddress) remember(Object.entries({ q: query, kind }));
    if (!query) return { items: [], total: 0, message: "" };
    const index = await (opening ??= Index.open(new URL("search/index/", root)));
    const { matches, isMarked } = await index.search(query, kind);
    // Excerpts are most of the download, so a query that was typed over fetches none.
    const wanted = ticket === latest ? matches.slice(0, shown) : [];
    const items = wanted.map(async (match) => {
      const { title, context, heading, text, url } = await index.excerpt(match);
      const where = [context, heading === title ? "" : heading].filter(Boolean).join(" › ");
      const parts = [element("b", {}, title), " ", element("span", { className: "fine" }, where), " "];
      const tag = element("span", { className: "tag" }, kindNames[index.kind(match.page)]);
      const excerpt = element(
        "p",
        {},
        ...highlighted(text.startsWith(`${heading}\n`) ? text.slice(heading.length) : text, isMarked),
      );
      return element("li", {}, element("a", { href: new URL(url, root).href }, ...parts, tag, excerpt));
    });
    const message = matches.length ? fill(box.dataset.count, { n: matches.length }) : (box.dataset.none ?? "");
    return { items: await Promise.all(items), total: matches.length, message };
  }

  async function update() {
    const ticket = ++latest;
    const { items, total, message } = await answer(ticket).catch(() => {
      opening = undefined;
      return { items: [], total: 0, message: box.dataset.failed ?? "" };
    });
    if (ticket !== latest) return;
    list.replaceChildren(...items);
    status.textContent = message;
    more.hidden = total <= shown;
  }

  form.addEventListener("input", () => {
    shown = PAGE_SIZE;
    update();
  });
  more.addEventListener("click", async () => {
    shown += PAGE_SIZE;
    await update();
    list.querySelectorAll("a")[shown - PAGE_SIZE]?.focus();
  });
  form.addEventListener("submit", (event) => event.preventDefault());
  box.addEventListener("keydown", async (event) => {
    // An input method uses Enter and the arrows itself. Safari reports that only by this key code.
    if (event.isComposing || event.keyCode === 229) return;
    const stops = [input, ...list.querySelectorAll("a")];
    const at = stops.findIndex((stop) => stop === event.target);
    if (event.key === "Enter" && at === 0) {
      await update();
      list.querySelector("a")?.click();
    } else if (at >= 0 && (event.key === "ArrowDown" || event.key === "ArrowUp")) {
      event.preventDefault();
      stops[at + (event.key === "ArrowDown" ? 1 : -1)]?.focus();
    }
  });
  if (ownsAddress) recall(form);
  update();
}
