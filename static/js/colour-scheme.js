// Runs before the first paint, so that a chosen scheme never flashes.
document.documentElement.classList.add("has-script");
try {
  document.documentElement.dataset.scheme = localStorage.getItem("skillbook.scheme") ?? "";
} catch {
  // Storage is blocked, and the system's scheme applies.
}
