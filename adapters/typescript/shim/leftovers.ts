/**
 * Finds the work that a recipe has left running: whatever would keep Node alive, and was not there
 * when the recipe had been built. Idle keep-alive sockets and other unref'd handles are not work.
 */

import { setImmediate } from "node:timers/promises";
import { nextLook } from "./idle.ts";

export class Leftovers {
  /** The kinds of the resources that are no work, once for each. */
  #standing = process.getActiveResourcesInfo();

  /** The kinds of what is running, such as "Timeout" or "TCPSocketWrap", once for each. */
  list(): string[] {
    const running = process.getActiveResourcesInfo();
    // One that has ended is forgotten, or else it would hide a later one of its kind.
    this.#standing = this.#standing.filter((kind) => {
      const index = running.indexOf(kind);
      if (index >= 0) running.splice(index, 1);
      return index >= 0;
    });
    return running;
  }

  /** The same, once sockets that are closing have had their turn. */
  async settled(): Promise<string[]> {
    await setImmediate();
    if (this.list().length > 0) await nextLook();
    return this.list();
  }
}
