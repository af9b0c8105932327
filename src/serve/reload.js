// Reloads the page when the preview has a newer edition, and returns to the same place in it.

const edition = new URL(import.meta.url).search.slice(1);
const placeKey = `skillbook.scroll ${location.pathname}`;

const place = sessionStorage.getItem(placeKey);
if (place !== null) {
  sessionStorage.removeItem(placeKey);
  addEventListener("pageshow", () => scrollTo({ top: Number(place), behavior: "instant" }));
}

/** @type {(target: EventTarget, type: string) => Promise<Event>} */
const next = (target, type) => new Promise((resolve) => target.addEventListener(type, resolve, { once: true }));

async function follow() {
  for (;;) {
    // A browser keeps few connections to one host, so hidden tabs hold none.
    while (document.hidden) await next(document, "visibilitychange");
    const hiding = new AbortController();
    next(document, "visibilitychange").then(() => hiding.abort());
    try {
      const response = await fetch(new URL(`changes?${edition}`, import.meta.url), { signal: hiding.signal });
      if ((await response.text()) !== edition) break;
    } catch {
      // The preview has stopped, and may start again.
      await new Promise((resolve) => setTimeout(resolve, 500));
    }
  }
  sessionStorage.setItem(placeKey, String(scrollY));
  location.reload();
}

follow();
