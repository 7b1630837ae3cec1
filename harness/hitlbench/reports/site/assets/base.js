// What the other scripts share. They are no modules, since a page on disk may not import any.
"use strict";

const hitlbench = {
  data: {},

  /** Children that are strings become text, so nothing from a run is ever parsed as markup. */
  element(tag, attributes, ...children) {
    const node = document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
    node.append(...children.filter(Boolean));
    return node;
  },

  all: (selector, within = document) => [...within.querySelectorAll(selector)],

  /** A copy of the page's template of this name, with those that it includes; or null. */
  template(...name) {
    const named = (each) => each.dataset.name === name.join(" ");
    const found = hitlbench.all("template").find(named);
    if (!found) return null;
    const copy = document.importNode(found.content, true);
    for (const place of hitlbench.all("[data-include]", copy)) {
      place.replaceWith(hitlbench.template(place.dataset.include));
    }
    return copy;
  },

  load(name) {
    if (name in hitlbench.data) return Promise.resolve(hitlbench.data[name]);
    return new Promise((resolve, reject) => {
      const script = hitlbench.element("script", { src: `data/${name}.js` });
      const fail = () => reject(new Error(`data/${name}.js is missing or damaged.`));
      script.onload = () => (name in hitlbench.data ? resolve(hitlbench.data[name]) : fail());
      script.onerror = fail;
      document.head.append(script);
    });
  },

  /** A scenario's cells, in the order of its data file. */
  cellsOf(scenario) {
    const { targets, settings, looks } = hitlbench.data.matrix;
    return scenario.cells.map(([column, setting, rank, ...anomalies], index) => ({
      index,
      rank,
      scenario,
      anomalies,
      target: targets[column],
      setting: settings[setting],
      look: looks[rank],
    }));
  },

  link(parts) {
    const given = Object.entries(parts).filter(([, value]) => value);
    return `#${new URLSearchParams(given)}`.replace(/%2F|%2C/g, decodeURIComponent);
  },

  cellLink: ({ target, scenario, setting }) =>
    hitlbench.link({ target: target.id, scenario: scenario.name, setting }),

  mark(look) {
    const attributes = { class: `mark ${look.name}`, "aria-hidden": "true" };
    return hitlbench.element("span", attributes, look.mark);
  },
};
