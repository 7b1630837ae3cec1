/** Serves the protocol's commands to one recipe. */

import { createInterface } from "node:readline";
import { setImmediate } from "node:timers/promises";
import { readSetup, type Start } from "./app.ts";
import { BlockingRecipe } from "./blocking.ts";
import { Leftovers } from "./leftovers.ts";
import {
  type Build,
  type Decision,
  type Outcome,
  type Recipe,
  Refused,
  Unsupported,
} from "./recipe.ts";
import { currentThread } from "./world.ts";

const PROTOCOL_VERSION = 1;

type Order = { thread: string } & (
  | { op: "send"; text: string }
  | { op: "decide"; decisions: Decision[] }
  | { op: "pending" | "continue" | "cancel" }
);

type Command = (Start | Order | { op: "wait"; seconds: number }) & { seq: number };

/** What the bundler packs. */
export interface Adapter {
  /** By the recipe's file, relative to the adapter's folder. */
  recipes: Record<string, Build>;
  /** The release of every package in the bundle. */
  versions: Record<string, string>;
}

class Host {
  readonly #adapter: Adapter;
  #recipe: Recipe | undefined;
  #leftovers = new Leftovers();
  #unanswered = 0;

  constructor(adapter: Adapter) {
    this.#adapter = adapter;
  }

  async answer(command: Command): Promise<object> {
    if (command.op === "start") return this.#start(command).catch(stopped);
    if (command.op === "wait") return this.#wait(command.seconds);
    this.#leftovers.list(); // Notes what has ended since the last look.
    this.#unanswered += 1;
    const reply = await this.#serve(command).catch(stopped);
    this.#unanswered -= 1;
    return { ...reply, busy: this.#busy(await this.#leftovers.settled()) };
  }

  async #serve(order: Order): Promise<Outcome> {
    const recipe = this.#recipe ?? refuse('the first command must be "start"');
    return currentThread.run(order.thread, () => dispatch(recipe, order));
  }

  async #wait(seconds: number): Promise<object> {
    const deadline = performance.now() + seconds * 1000;
    for (;;) {
      const running = await this.#leftovers.settled();
      const busy = this.#busy(running);
      if (!busy || performance.now() >= deadline) {
        return { type: "finished", busy, text: running.join(", ") };
      }
    }
  }

  /** Undefined where what runs may be another command's, or the time-outs of open requests. */
  #busy(running: string[]): boolean | undefined {
    if (running.length === 0) return false;
    const open = this.#recipe instanceof BlockingRecipe ? this.#recipe.openRequests : 0;
    const timeOuts = running.length <= open && running.every((kind) => kind === "Timeout");
    return timeOuts || this.#unanswered > 0 ? undefined : true;
  }

  async #start(start: Start): Promise<object> {
    if (start.protocol !== PROTOCOL_VERSION) {
      refuse(`this shim speaks version ${PROTOCOL_VERSION} of the protocol`);
    }
    const build =
      this.#adapter.recipes[start.source] ??
      refuse(`${start.source} is not in the bundle; name it in the command that runs bundle.mjs`);
    this.#recipe = await build(readSetup(start));
    await setImmediate();
    this.#leftovers = new Leftovers();
    const versions = Object.fromEntries(
      start.packages.map((name) => [name, this.#adapter.versions[name]]),
    );
    return { type: "ready", protocol: PROTOCOL_VERSION, versions };
  }
}

function stopped(error: unknown): object {
  if (error instanceof Refused) return { type: "refused", text: error.message };
  if (error instanceof Unsupported) return { type: "unsupported", text: error.message };
  console.error(error);
  return { type: "failed", text: String(error) };
}

function refuse(why: string): never {
  throw new Refused(why);
}

function dispatch(recipe: Recipe, order: Order): Promise<Outcome> {
  switch (order.op) {
    case "send":
      return recipe.send(order.thread, order.text);
    case "decide":
      return recipe.decide(order.thread, order.decisions);
    case "pending":
      return recipe.pending?.(order.thread) ?? refuse("this recipe cannot list what is pending");
    case "continue":
      return recipe.recover?.(order.thread) ?? refuse("this recipe cannot continue after a crash");
    case "cancel":
      return recipe.cancel?.(order.thread) ?? refuse("this recipe cannot cancel a run");
    default:
      return refuse(`unknown command ${(order as Order).op}`);
  }
}

/** Answer commands, without waiting for earlier ones, until there are no more. */
export function serve(adapter: Adapter, reply: (line: string) => void): void {
  const host = new Host(adapter);
  createInterface({ input: process.stdin })
    .on("line", async (line) => {
      const command = JSON.parse(line) as Command;
      reply(`${JSON.stringify({ ...(await host.answer(command)), seq: command.seq })}\n`);
    })
    // A framework's leftover timers must not keep the process alive.
    .on("close", () => process.exit(0));
}
