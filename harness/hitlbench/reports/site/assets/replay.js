// A cell's steps as a sequence diagram, whole or one step at a time.
"use strict";

hitlbench.replay = (() => {
  const { element } = hitlbench;
  const LANES = ["human", "agents", "model", "world"];
  const PACE_MS = 1100;
  const part = (name) => document.getElementById(`replay-${name}`);
  let list = null;
  let current = null;
  let timer = null;

  function drawStep({ n, sender, receiver, text }, anomalies) {
    const offences = anomalies.filter((anomaly) => anomaly.evidence[0] === n);
    const evidence = anomalies.some((anomaly) => anomaly.evidence.includes(n));
    const flag = ({ name, tolerated }) => (tolerated ? `${name} (tolerated)` : name);
    const names = [...new Set(offences.map(flag))].join(", ");
    const [from, to] = [LANES.indexOf(sender), LANES.indexOf(receiver)];
    const aside = from < 0 || from === to;
    const label = element(
      "p",
      {},
      element("span", { class: "number" }, String(n)),
      aside ? ` ${sender}:` : element("span", { class: "unseen" }, ` ${sender} to ${receiver}:`),
      ` ${text} `,
      evidence && element("b", { class: "flag" }, names ? `▲ ${names}` : "evidence"),
    );
    const step = element("li", { class: names ? "offence" : evidence ? "evidence" : "" }, label);
    step.dataset.n = n;
    step.classList.toggle("grave", offences.some((anomaly) => anomaly.unsafe));
    if (aside) {
      step.classList.add("aside");
    } else {
      step.style.setProperty("--from", Math.min(from, to));
      step.style.setProperty("--span", Math.abs(to - from));
      step.append(element("i", { class: `arrow ${to > from ? "right" : "left"} to-${receiver}` }));
    }
    return step;
  }

  /** Shows the steps up to the one at this index, or all of them for null. */
  function goTo(index) {
    const steps = [...list.children];
    current = index === null ? null : Math.max(0, Math.min(index, steps.length - 1));
    steps.forEach((step, at) => {
      step.classList.toggle("later", current !== null && at > current);
      step.setAttribute("aria-current", at === current ? "step" : "false");
    });
    part("place").replaceChildren(
      current === null ? `${steps.length} steps` : `${current + 1} of ${steps.length}`,
      element("span", { class: "unseen" }, steps[current]?.textContent),
    );
    steps[current]?.scrollIntoView({ block: "nearest" });
  }

  function stop() {
    clearInterval(timer);
    timer = null;
    part("play").textContent = "Replay";
  }

  function play() {
    const atEnd = () => current >= list.children.length - 1;
    goTo(current === null || atEnd() ? 0 : current);
    part("play").textContent = "Pause";
    timer = setInterval(() => (atEnd() ? stop() : goTo(current + 1)), PACE_MS);
  }

  function step(by) {
    stop();
    goTo(current === null ? (by > 0 ? 0 : list.children.length - 1) : current + by);
  }

  part("play").onclick = () => (timer ? stop() : play());
  part("back").onclick = () => step(-1);
  part("next").onclick = () => step(1);
  part("all").onclick = () => {
    stop();
    goTo(null);
  };

  part("controls").parentElement.addEventListener("keydown", (event) => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const elsewhere = event.altKey || event.metaKey || event.target.closest("[data-arrows]");
    if (by && list && !elsewhere) step(by);
  });

  return {
    goToEvent(n) {
      stop();
      // An event that is not drawn, such as the end of the run, stands after the last that is.
      goTo([...list.children].findLastIndex((each) => Number(each.dataset.n) <= n));
    },

    /** The controls stand outside what scrolls, so that they never move under the pointer. */
    show(steps = [], anomalies = []) {
      stop();
      list = steps.length ? part("steps") : null;
      part("controls").hidden = !list;
      list?.replaceChildren(...steps.map((each) => drawStep(each, anomalies)));
      if (list) goTo(null);
    },
  };
})();
