// The dialog, which shows the target, status, finding, remedy or cell that the address names.
"use strict";

hitlbench.panel = (() => {
  const { all, element, template, address, arrows, filters, replay, cellView } = hitlbench;
  const dialog = document.getElementById("panel");
  const part = (name) => document.getElementById(`panel-${name}`);
  const scrolled = new Map();
  let shownHash = null;

  function needed(what, ...name) {
    const found = template(...name);
    if (!found) throw new Error(`This run has no such ${what}.`);
    return found;
  }

  function markCurrent(within, key, value) {
    for (const each of all(`a[data-${key}]`, within)) {
      each.setAttribute("aria-current", each.dataset[key] === value);
    }
    return within;
  }

  function targetView({ target, threat = "", finding }) {
    const heading = markCurrent(needed("target", "heading", target), "threat", threat);
    if (!threat) return { place: [target], body: [heading, template("overview", target)] };
    const status = needed("threat", "status", target, threat);
    const name = finding ?? status.querySelector("[data-finding]")?.dataset.finding;
    const body = [heading, markCurrent(status, "finding", name)];
    if (name) body.push(needed("finding", "finding", name, target));
    return { place: [target, threat], body };
  }

  function findingView({ finding, target }) {
    const heading = needed("finding", "targets", finding);
    const targets = all("[data-target]", heading).map((each) => each.dataset.target);
    const shown = target ?? targets.find((id) => filters.shows(id.split("/")[0])) ?? targets[0];
    const article = needed("finding", "finding", finding, shown);
    const title = article.querySelector("h3");
    title.hidden = title.textContent === heading.querySelector("h2").textContent;
    return { place: [shown, "finding"], body: [markCurrent(heading, "target", shown), article] };
  }

  async function viewOf(state) {
    if (state.scenario) return cellView(state);
    if (state.remedy) return { place: ["remedy"], body: [needed("remedy", "remedy", state.remedy)] };
    return state.finding && !state.threat ? findingView(state) : targetView(state);
  }

  function present({ place, body, steps, anomalies }) {
    const followed = document.activeElement.closest("#panel a")?.getAttribute("href");
    if (dialog.open) scrolled.set(shownHash, part("body").scrollTop);
    shownHash = location.hash;
    part("place").textContent = place.join(" · ");
    part("body").replaceChildren(...body);
    replay.show(steps, anomalies);
    if (!dialog.open) dialog.showModal();
    // After a choice among threats, findings or settings, the keyboard stays on that choice.
    const same = (each) => each.getAttribute("href") === followed;
    const choice = all('a[aria-current="true"]', dialog).find(same);
    (choice ?? part("body")).focus({ preventScroll: true });
    part("body").scrollTop = scrolled.get(shownHash) ?? 0;
    choice?.scrollIntoView({ block: "nearest" });
    arrows.arrange(dialog);
  }

  part("close").onclick = () => dialog.close();
  dialog.addEventListener("mousedown", ({ target }) => target === dialog && dialog.close());
  dialog.addEventListener("close", () => {
    if (dialog.open) return;
    replay.show();
    scrolled.clear();
    address.closePanel();
  });

  return {
    async show(state) {
      if (!address.hasPanel(state)) return dialog.close();
      const hash = location.hash;
      const view = await viewOf(state).catch((error) => ({
        place: ["Not found"],
        body: [element("p", {}, error.message)],
      }));
      if (hash === location.hash) present(view);
    },
  };
})();
