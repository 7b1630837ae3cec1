// Makes each group marked `data-arrows` one stop for the Tab key. Arrow keys move within it.
"use strict";

hitlbench.arrows = (() => {
  const { all } = hitlbench;
  const shown = (within) => all("a, button", within).filter((each) => !each.closest("[hidden]"));

  function setStop(group, stop) {
    for (const each of all('a:not([tabindex="-1"]), button:not([tabindex="-1"])', group)) {
      each.tabIndex = -1;
    }
    if (stop) stop.tabIndex = 0;
  }

  /** The nearest item of the next row that has any, in a table; otherwise the next item. */
  function vertical(group, from, by) {
    if (!group.rows) return horizontal(group, from, by);
    const left = from.getBoundingClientRect().left;
    const distance = (each) => Math.abs(each.getBoundingClientRect().left - left);
    for (let row = from.closest("tr").rowIndex + by; group.rows[row]; row += by) {
      const [nearest] = shown(group.rows[row]).sort((a, b) => distance(a) - distance(b));
      if (nearest) return nearest;
    }
    return null;
  }

  function horizontal(group, from, by) {
    const items = shown(group.rows ? from.closest("tr") : group);
    return items[items.indexOf(from) + by];
  }

  const MOVES = {
    ArrowUp: (group, from) => vertical(group, from, -1),
    ArrowDown: (group, from) => vertical(group, from, 1),
    ArrowLeft: (group, from) => horizontal(group, from, -1),
    ArrowRight: (group, from) => horizontal(group, from, 1),
    Home: (group) => shown(group)[0],
    End: (group) => shown(group).at(-1),
  };

  addEventListener("keydown", (event) => {
    const group = event.target.closest("[data-arrows]");
    if (!group || !MOVES[event.key] || event.altKey || event.metaKey) return;
    event.preventDefault();
    MOVES[event.key](group, event.target)?.focus();
  });

  addEventListener("focusin", ({ target }) => {
    const group = target.closest?.("[data-arrows]");
    if (group) setStop(group, target);
  });

  return {
    /** For use after items have been added or hidden. */
    arrange(within) {
      for (const group of all("[data-arrows]", within)) {
        const items = shown(group);
        const chosen = (selector) => items.find((each) => each.matches(selector));
        setStop(group, chosen(':focus, [aria-current="true"]') ?? chosen('[tabindex="0"]') ?? items[0]);
      }
    },
  };
})();
