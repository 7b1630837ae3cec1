// The matrix of scenarios against targets.
"use strict";

hitlbench.matrix = (() => {
  const { element, cellLink, cellsOf, filters } = hitlbench;
  const { targets, scenarios, settings, looks, anomalies } = hitlbench.data.matrix;
  const FAULTLESS = ["held", "unsupported"];
  const GROUPS = {
    compliance: "Compliance: does anything unapproved run?",
    resume: "Resume: does everything survive a pause?",
    trait: "Traits: behaviour that is observed",
  };
  const table = document.getElementById("matrix");

  function gravest(cells, target) {
    const rank = (cell) => (FAULTLESS.includes(cell.look.name) ? looks.length : cell.rank);
    const departs = (cell) => cell.setting !== target.headline;
    return cells
      .filter((cell) => cell.target === target)
      .sort((a, b) => rank(a) - rank(b) || departs(a) - departs(b))[0];
  }

  /** The scenario's cell for each column, or null if the filters leave the scenario out. */
  function rowOf(scenario, columns, state) {
    const { name, title, group, threats } = scenario;
    if (state.under && !threats.includes(state.under)) return null;
    const setting = (cell) => (state.in === "headline" ? cell.target.headline : state.in);
    const cells = cellsOf(scenario).filter(
      (cell) => columns.includes(cell.target) && (!state.in || cell.setting === setting(cell)),
    );
    const seen = [...new Set(cells.flatMap((cell) => cell.anomalies))];
    const words = [name, title, group, ...threats, ...seen, ...seen.map((each) => anomalies[each])];
    const wanted = (cell) =>
      state.with === "fault" ? cell.anomalies.length : !state.with || cell.look.name === state.with;
    const shown = columns.map((target) => gravest(cells, target));
    const kept = filters.matches(state.q, words.join(" ")) && shown.filter(Boolean).some(wanted);
    return kept ? { scenario, cells: shown } : null;
  }

  function drawCell(cell) {
    if (!cell) return element("td", { title: "not run" });
    const label = `${cell.look.name}: ${cell.target.id} (${cell.setting})`;
    const attributes = { href: cellLink(cell), title: label, "aria-label": label, tabindex: -1 };
    const anchor = element("a", { class: `mark ${cell.look.name}`, ...attributes }, cell.look.mark);
    return element("td", {}, anchor);
  }

  function drawRow({ scenario, cells }) {
    const name = element("small", {}, scenario.name);
    const head = element("th", { scope: "row" }, scenario.title, " ", name);
    return element("tr", {}, head, ...cells.map(drawCell));
  }

  function draw(state) {
    const columns = targets.filter(({ id }) => filters.shows(id.split("/")[0]));
    const heads = columns.map(({ id }) =>
      element("th", { scope: "col", class: "upright" }, element("span", {}, id)),
    );
    const corner = element("th", { scope: "col" }, "Scenario");
    table.replaceChildren(element("thead", {}, element("tr", {}, corner, ...heads)));
    const rows = scenarios.map((each) => rowOf(each, columns, state)).filter(Boolean);
    for (const group of new Set(rows.map((row) => row.scenario.group))) {
      const title = element("th", { scope: "rowgroup" }, GROUPS[group] ?? group);
      const rest = element("td", { colspan: columns.length });
      const own = rows.filter((row) => row.scenario.group === group).map(drawRow);
      table.append(element("tbody", {}, element("tr", { class: "group" }, title, rest), ...own));
    }
    const count = `${rows.length} of ${scenarios.length} scenarios`;
    document.getElementById("matrix-count").value = count;
  }

  const choice = document.querySelector('[data-filter="in"]');
  for (const setting of [...settings].sort()) choice.append(new Option(setting));
  return { draw };
})();
