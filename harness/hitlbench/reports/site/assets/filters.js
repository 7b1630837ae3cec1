// The filters' controls, and what they hide of the tables that are written into the page.
"use strict";

hitlbench.filters = (() => {
  const { all, address } = hitlbench;
  const known = all("[data-choose]").map((button) => button.dataset.choose);
  let chosen = [];

  /** With no framework chosen, all are shown. */
  const shows = (framework) => !chosen.length || chosen.includes(framework);

  /** Every word of the search must be somewhere in the text, in any order. */
  function matches(search, text) {
    const lower = text.toLowerCase();
    return (search ?? "").toLowerCase().split(/\s+/).every((word) => lower.includes(word));
  }

  function narrowFindings({ q, under }) {
    const rows = all("#finding-list tbody tr");
    for (const row of rows) {
      const targets = all("[data-of]", row);
      for (const target of targets) {
        const { of, threats, words } = target.dataset;
        const text = `${row.cells[0].querySelector("a > :last-child").textContent} ${target.text}`;
        const found = matches(q, `${text} ${threats} ${words}`);
        target.hidden = !(shows(of) && found && (!under || threats.split(" ").includes(under)));
      }
      row.hidden = targets.every((target) => target.hidden);
    }
    const count = rows.filter((row) => !row.hidden).length;
    document.getElementById("finding-count").value = `${count} of ${rows.length} findings`;
  }

  for (const button of all("[data-choose]")) {
    button.onclick = () => {
      const name = button.dataset.choose;
      const next = chosen.includes(name) ? chosen.filter((each) => each !== name) : [...chosen, name];
      address.filter("frameworks", name ? next.join(",") : "");
    };
  }
  for (const control of all("[data-filter]")) {
    control.oninput = () =>
      address.filter(control.dataset.filter, control.value, control.type === "search");
  }

  return {
    shows,
    matches,
    apply(state) {
      chosen = (state.frameworks ?? "").split(",").filter((name) => name && known.includes(name));
      for (const button of all("[data-choose]")) {
        const name = button.dataset.choose;
        button.setAttribute("aria-pressed", name ? chosen.includes(name) : !chosen.length);
      }
      for (const control of all("[data-filter]")) {
        const value = state[control.dataset.filter] ?? "";
        if (control.value !== value) control.value = value;
      }
      for (const part of all("[data-framework]")) part.hidden = !shows(part.dataset.framework);
      narrowFindings(state);
    },
  };
})();
