// The copy buttons. Where the browser withholds the clipboard, the text is selected instead.
"use strict";

addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-copy]");
  if (!button) return;
  const source = button.closest(".copyable").querySelector("[data-copied]");
  button.dataset.copy ||= button.textContent;
  try {
    await navigator.clipboard.writeText(source.textContent);
    button.textContent = "Copied";
  } catch {
    source.hidden = false;
    getSelection().selectAllChildren(source);
    button.textContent = "Selected";
  }
  setTimeout(() => (button.textContent = button.dataset.copy), 3000);
});
