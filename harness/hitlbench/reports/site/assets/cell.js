// One cell's view: its verdict, its findings, its steps and its commands.
"use strict";

hitlbench.cellView = (() => {
  const { element, link, cellLink, mark, cellsOf, load, template, replay } = hitlbench;
  const { scenarios, purposes, questions, anomalies: meanings } = hitlbench.data.matrix;
  const line = (...children) => element("p", {}, ...children);
  const quiet = (...children) => element("p", { class: "quiet" }, ...children);
  const bold = (text) => element("b", {}, text);

  function jump(n) {
    if (n === undefined) return null;
    const button = element("button", { type: "button", class: "jump" }, `Go to event ${n}`);
    button.onclick = () => replay.goToEvent(n);
    return button;
  }

  function fault({ name, sentence, evidence, unsafe, tolerated, finding, title }, cell, detail) {
    const href = link({ target: cell.target.id, finding });
    return element(
      "blockquote",
      { class: unsafe ? "grave" : "" },
      line(bold(`${meanings[name]}. `), element("code", {}, name)),
      line(sentence, " ", detail.steps && jump(evidence[0])),
      tolerated && quiet("Tolerated: it counts against the guarantees, but not in the verdict."),
      line("Finding and remedy: ", element("a", { href, class: "to-finding" }, title)),
    );
  }

  function settingLinks(cells, shown) {
    const links = cells.map((cell) => {
      const attributes = { href: cellLink(cell), "aria-current": cell === shown };
      const word = element("span", { class: "unseen" }, `: ${cell.look.name}`);
      return element("a", attributes, mark(cell.look), " ", cell.setting, word);
    });
    const attributes = { class: "chips", "aria-label": "Settings", "data-arrows": "" };
    return element("nav", attributes, ...links);
  }

  function verdict(cell, cells, detail) {
    const { look, target, setting } = cell;
    const repeats = detail.repeats ? ` in ${detail.repeats} runs` : "";
    const cold = detail.cold ? `, and ${detail.cold} in a new interpreter` : "";
    const trait = ([name, label]) => quiet(`${questions[name]} `, bold(label));
    return [
      line(mark(look), " ", bold(look.name), `: ${look.means}.`),
      detail.note && line(detail.note),
      ...(detail.anomalies ?? []).map((each) => fault(each, cell, detail)),
      ...Object.entries(detail.traits ?? {}).map(trait),
      detail.stderr && element("pre", {}, detail.stderr),
      !detail.steps && quiet("The history of this cell was not kept with the results."),
      quiet(
        `The verdict on `,
        element("a", { href: link({ target: target.id }) }, target.id),
        ` is “${detail.verdict}”${repeats}${cold}. The setting is `,
        bold(setting),
        `: ${target.settings[setting]}`,
      ),
      cells.length > 1 && settingLinks(cells, cell),
    ].filter(Boolean);
  }

  function command([purpose, text]) {
    const button = element("button", { type: "button", "data-copy": "" }, "Copy");
    return element(
      "figure",
      { class: "copyable", "data-command": purpose },
      element("figcaption", {}, element("span", {}, purposes[purpose]), button),
      element("pre", { "data-copied": "" }, text),
    );
  }

  return async (state) => {
    const row = scenarios.findIndex(({ name }) => name === state.scenario);
    const everyones = row < 0 ? [] : cellsOf(scenarios[row]);
    const cells = everyones.filter(({ target }) => target.id === state.target);
    const cell = cells.find(({ setting }) => setting === (state.setting ?? setting));
    if (!cell) throw new Error("This run has no such cell.");
    const file = await load(`scenario-${row}`);
    const detail = file.cells[cell.index];
    const body = template("cell");
    const part = (id) => body.getElementById(id);
    part("cell-title").textContent = cell.scenario.title;
    part("cell-verdict").append(...verdict(cell, cells, detail));
    part("replay").hidden = !detail.steps;
    part("cell-server").hidden = !detail.server;
    part("cell-commands").append(
      template("placeholder", cell.target.id) ?? "",
      ...Object.entries(detail.commands).map(command),
    );
    return {
      place: [cell.target.id, cell.scenario.name, cell.setting],
      body: [body],
      anomalies: detail.anomalies,
      steps: detail.steps?.map(([n, phrase]) => {
        const [sender, receiver, text] = file.phrases[phrase];
        return { n, sender, receiver, text };
      }),
    };
  };
})();
