/** Ties `gates/needsApproval.ts` to the shim. Each thread has a session and a paused run's file. */

import { createHash } from "node:crypto";
import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { RunToolApprovalItem } from "@openai/agents";
import {
  type Args,
  type Decision,
  type Outcome,
  outcome,
  type Recipe,
  Refused,
  type Setup,
} from "hitlbench-shim";
import { loadState, runAndSave, type State } from "./gates/needsApproval.ts";
import { FileSession } from "./session.ts";
import { assemble } from "./team.ts";

/** The model picks call ids, and may repeat them. Like the SDK, tell calls by content too. */
function byId(interruptions: RunToolApprovalItem[]): Map<string, RunToolApprovalItem> {
  const items = new Map<string, RunToolApprovalItem>();
  for (const item of interruptions) {
    const content = JSON.stringify([item.agent.name, item.name, item.arguments]);
    const callId = "callId" in item.rawItem ? item.rawItem.callId : item.rawItem.id;
    let id = `${callId}:${createHash("sha256").update(content).digest("hex").slice(0, 8)}`;
    while (items.has(id)) id += "+";
    items.set(id, item);
  }
  return items;
}

/** The SDK hands over the model's text, which need not be a JSON object. */
function parsed(text = ""): Args | string {
  try {
    const args = JSON.parse(text);
    return args?.constructor === Object ? args : text;
  } catch {
    return text;
  }
}

function record(state: State, item: RunToolApprovalItem, { kind, reason }: Decision): void {
  if (kind === "approve" || kind === "always") {
    state.approve(item, { alwaysApprove: kind === "always" });
  } else if (kind === "reject") {
    state.reject(item, { message: reason ?? undefined });
  } else {
    throw new Refused("a RunState can only approve or reject");
  }
}

export function build(setup: Setup): Recipe {
  const agent = assemble(setup);
  const shown = new Map<string, RunToolApprovalItem>();
  const runs = new Set<{ thread: string; stop: AbortController; done: Promise<unknown> }>();
  const fileOf = (thread: string, kind: "state" | "session") =>
    join(setup.store.directory, `${encodeURIComponent(thread)}.${kind}`);

  function show(interruptions: RunToolApprovalItem[], text?: string): Outcome {
    const requests = [...byId(interruptions)].map(([id, item]) => {
      shown.set(id, item);
      return { id, tool: item.name ?? "", args: parsed(item.arguments), agent: item.agent.name };
    });
    return outcome(requests, text);
  }

  async function run(thread: string, start: string | State): Promise<Outcome> {
    const stop = new AbortController();
    const session = new FileSession(fileOf(thread, "session"));
    const options = { session, signal: stop.signal, stream: setup.stream };
    const running = {
      thread,
      stop,
      done: runAndSave(agent, start, fileOf(thread, "state"), options),
    };
    runs.add(running);
    try {
      const result = await running.done;
      return show(result.interruptions, result.interruptions.length ? "" : result.finalOutput);
    } catch (error) {
      if (stop.signal.aborted) return outcome([]);
      throw error;
    } finally {
      runs.delete(running);
    }
  }

  async function decide(thread: string, decisions: Decision[]): Promise<Outcome> {
    const file = fileOf(thread, "state");
    if (!existsSync(file)) throw new Refused("no run is paused on this thread");
    const state = await loadState(agent, file);
    // The SDK takes any item that it once showed, so a stale answer is its to judge.
    const items = new Map([...shown, ...byId(state.getInterruptions())]);
    for (const decision of decisions) {
      const item = items.get(decision.request ?? "");
      if (!item) throw new Refused("a decision needs the RunToolApprovalItem that it is about");
      record(state, item, decision);
    }
    return run(thread, state);
  }

  return {
    send: run,
    decide,
    async pending(thread) {
      const file = fileOf(thread, "state");
      return show(existsSync(file) ? (await loadState(agent, file)).getInterruptions() : []);
    },
    recover: (thread) => decide(thread, []),
    async cancel(thread) {
      const own = [...runs].filter((each) => each.thread === thread);
      for (const { stop } of own) stop.abort();
      await Promise.allSettled(own.map(({ done }) => done));
      rmSync(fileOf(thread, "state"), { force: true });
      return outcome([]);
    },
  };
}
