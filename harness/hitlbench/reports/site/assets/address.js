// The site's state, which is all in the address: the page, the filters and what the dialog shows.
"use strict";

hitlbench.address = (() => {
  const PANEL = ["target", "threat", "finding", "remedy", "scenario", "setting"];
  const parse = (hash) => Object.fromEntries(new URLSearchParams(hash.slice(1)));
  const read = () => parse(location.hash);
  const hasPanel = (state) => ["target", "finding", "remedy", "scenario"].some((key) => state[key]);
  const withoutPanel = (state) =>
    Object.fromEntries(Object.entries(state).filter(([key]) => !PANEL.includes(key)));
  let listener = () => {};
  let closing = false;

  function write(how, state, memo = null) {
    history[how](memo, "", hitlbench.link(state));
    listener(read());
  }

  /** A link names only what it opens, and the reader's page and filters stay. */
  function follow(hash) {
    const [now, wanted] = [read(), parse(hash)];
    if (wanted.page) {
      write("pushState", { page: wanted.page, frameworks: now.frameworks, ...wanted });
      scrollTo(0, 0);
      return;
    }
    const next = { ...withoutPanel(now), ...wanted };
    if (hitlbench.link(next) === hitlbench.link(now)) return;
    write("pushState", next, { depth: (history.state?.depth ?? 0) + 1 });
  }

  addEventListener("popstate", () => {
    const reopened = closing && hasPanel(read());
    closing = false;
    if (reopened) write("replaceState", withoutPanel(read()));
    else listener(read());
  });

  addEventListener("click", (event) => {
    const anchor = event.target.closest('a[href^="#"]');
    if (!anchor || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    follow(anchor.getAttribute("href"));
  });

  return {
    hasPanel,
    withoutPanel,

    watch(callback) {
      listener = callback;
      listener(read());
    },

    /** All that is typed in one go is one step for Back. */
    filter(key, value, typing = false) {
      const how = typing && history.state?.typing ? "replaceState" : "pushState";
      write(how, { ...read(), [key]: value }, { typing });
    },

    /** Goes back to before the dialog was opened, so that Back does not open it again. */
    closePanel() {
      if (!hasPanel(read())) return;
      const depth = history.state?.depth ?? 0;
      closing = depth > 0 && depth < history.length;
      if (closing) history.go(-depth);
      else write("replaceState", withoutPanel(read()));
    },
  };
})();
