// The matrix of scenarios against targets, its filters and its arrow keys.
"use strict";

(() => {
  const { element, link, cellsOf } = hitlbench;
  const { targets, scenarios, settings, looks } = hitlbench.data.matrix;
  const HEADLINE = "+";
  const FAULTLESS = ["held", "unsupported"];
  const table = document.getElementById("matrix");
  const filter = (name) => document.getElementById(`filter-${name}`);
  const frameworkOf = (target) => target.id.split("/")[0];
  const groups = [...new Set(scenarios.map((scenario) => scenario.group))];

  function offer(name, values, label = (value) => value) {
    for (const value of new Set(values)) filter(name).append(new Option(label(value), value));
  }

  function shownCell(cells, target) {
    const chosen = filter("setting").value;
    const setting = chosen === HEADLINE ? target.headline : chosen;
    const rank = (cell) => (FAULTLESS.includes(cell.look.name) ? looks.length : cell.rank);
    const departs = (cell) => cell.setting !== target.headline;
    return cells
      .filter((cell) => cell.target === target && (!setting || cell.setting === setting))
      .sort((a, b) => rank(a) - rank(b) || departs(a) - departs(b))[0];
  }

  function rowsOf(group, columns) {
    const text = filter("text").value.trim().toLowerCase();
    const wanted = filter("grade").value;
    return scenarios
      .filter((each) => each.group === group)
      .filter((each) => `${each.name} ${each.title}`.toLowerCase().includes(text))
      .map((scenario) => {
        const all = cellsOf(scenario);
        return { scenario, cells: columns.map((target) => shownCell(all, target)) };
      })
      .filter(({ cells }) =>
        cells.some((cell) => cell && (!wanted || wanted.split(" ").includes(cell.look.name))),
      );
  }

  function drawCell(cell) {
    if (!cell) return element("td", { title: "not run" });
    const label = `${cell.look.name}: ${cell.target.id} (${cell.setting})`;
    const attributes = { href: link(cell), title: label, "aria-label": label, tabindex: -1 };
    const anchor = element("a", { class: `mark ${cell.look.name}`, ...attributes }, cell.look.mark);
    return element("td", {}, anchor);
  }

  function drawRow({ scenario, cells }) {
    const name = element("small", {}, scenario.name);
    const head = element("th", { scope: "row" }, scenario.title, " ", name);
    return element("tr", {}, head, ...cells.map(drawCell));
  }

  function draw() {
    const framework = filter("framework").value;
    const columns = targets.filter((target) => !framework || frameworkOf(target) === framework);
    const heads = columns.map(({ id }) =>
      element("th", { scope: "col", class: "upright" }, element("span", {}, id)),
    );
    const corner = element("th", { scope: "col" }, "Scenario");
    table.replaceChildren(element("thead", {}, element("tr", {}, corner, ...heads)));
    let count = 0;
    for (const group of groups) {
      const rows = ["", group].includes(filter("group").value) ? rowsOf(group, columns) : [];
      if (!rows.length) continue;
      count += rows.length;
      const title = element("th", { scope: "rowgroup" }, group);
      const rest = element("td", { colspan: columns.length });
      const heading = element("tr", { class: "group" }, title, rest);
      table.append(element("tbody", {}, heading, ...rows.map(drawRow)));
    }
    document.getElementById("matrix-count").value = `${count} of ${scenarios.length} scenarios`;
    // Thousands of cells are one stop for the Tab key.
    table.querySelector("a")?.setAttribute("tabindex", 0);
  }

  function move(event) {
    const way = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }[
      event.key
    ];
    const from = event.target.closest("td");
    if (!way || !from || event.altKey) return;
    event.preventDefault();
    let [row, column] = [from.parentElement.rowIndex, from.cellIndex];
    while (table.rows[(row += way[0])] && table.rows[0].cells[(column += way[1])]) {
      const next = table.rows[row].cells[column]?.querySelector("a");
      if (!next) continue;
      table.querySelector('a[tabindex="0"]').tabIndex = -1;
      next.tabIndex = 0;
      next.focus();
      return;
    }
  }

  offer("framework", targets.map(frameworkOf));
  offer("group", groups);
  offer("setting", [...settings].sort());
  offer("grade", looks.map((look) => look.name), (name) => `With “${name}”`);
  document.getElementById("filters").addEventListener("input", draw);
  table.addEventListener("keydown", move);
  draw();
})();
