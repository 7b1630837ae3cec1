// Draws whatever the address names, at the start and after each change of it.
"use strict";

(() => {
  const { all, link, address, arrows, filters, matrix, panel } = hitlbench;
  const pages = all("[data-page]");
  let drawn = null;

  function drawPage(state) {
    const page = pages.find((each) => each.dataset.page === state.page) ?? pages[0];
    for (const each of pages) each.hidden = each !== page;
    for (const anchor of all(".top a")) {
      anchor.setAttribute("aria-current", anchor.hash === link({ page: page.dataset.page }));
    }
    filters.apply(state);
    if (page.dataset.page === "scenarios") matrix.draw(state);
    arrows.arrange(document.querySelector(".top"));
    arrows.arrange(page);
  }

  const roomy = matchMedia("(min-width: 48rem) and (min-height: 32rem)").matches;
  for (const each of all("[data-open-if-roomy]")) each.open = roomy;

  address.watch((state) => {
    // The page stays as it is behind the dialog, so that the focus can return to its link.
    const page = link(address.withoutPanel(state));
    if (page !== drawn) drawPage(state);
    drawn = page;
    panel.show(state);
  });
})();
