// The site does not know its own address, so this looks for its top among the folders of the missing page.
const link = document.querySelector("a[data-guess]");
const folders = location.pathname.split("/").slice(1, -1).filter(Boolean).slice(0, 8);
for (let depth = folders.length; link && depth > 0; depth--) {
  const top = `/${folders.slice(0, depth).join("/")}/`;
  if ((await fetch(`${top}catalog.json`, { method: "HEAD" })).ok) {
    link.setAttribute("href", top);
    break;
  }
}

export {};
