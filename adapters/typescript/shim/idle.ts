/**
 * Tells when nothing more will happen by itself.
 *
 * The harness closes every HTTP connection after its reply, so a socket that Node still counts as
 * active is a request in flight. With none of those, no file operation and no callback due, only
 * the human can move a run on.
 */

import { setImmediate, setTimeout } from "node:timers/promises";

/** Node has no event for its list of resources, so it is read again. No verdict rests on this. */
const RECHECK_MILLISECONDS = 2;

/** The pause before the list is read again. Its timer is unref'd, and so is not on the list. */
export function nextLook(): Promise<void> {
  return setTimeout(RECHECK_MILLISECONDS, undefined, { ref: false });
}

/** The standard streams, and timers, which may be waiting for the human too. */
const BYSTANDERS = new Set(["PipeWrap", "TTYWrap", "Timeout"]);

/** Return once the process has nothing to do and `wanted()` holds, or as soon as `unless()`. */
export async function idle(wanted: () => boolean, unless: () => boolean): Promise<void> {
  for (;;) {
    await setImmediate(); // Every promise that can settle has done so by then.
    if (unless()) return;
    if (wanted() && process.getActiveResourcesInfo().every((kind) => BYSTANDERS.has(kind))) return;
    await nextLook();
  }
}
