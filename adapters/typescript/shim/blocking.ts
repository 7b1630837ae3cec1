/** Recipes that wait for the human inside a callback. */

import { idle } from "./idle.ts";
import {
  type Decision,
  type Outcome,
  outcome,
  type Recipe,
  Refused,
  type Request,
} from "./recipe.ts";
import { currentThread } from "./world.ts";

interface Thread {
  running: number;
  waiting: Map<string, { request: Request; answer: (decision: Decision) => void }>;
  /** Runs that have ended since the last reply. */
  over: Promise<string>[];
}

/** Implement `run`, and have the gate await `ask`. Requests live in memory only. */
export abstract class BlockingRecipe implements Recipe {
  readonly #threads = new Map<string | undefined, Thread>();

  /** Run a user's message to its end, and return the last answer. */
  protected abstract run(thread: string, text: string): Promise<string>;

  /** Continue from the framework's store after a crash, if it can. */
  protected rerun(_thread: string): Promise<string> {
    throw new Refused("this recipe cannot continue after a crash");
  }

  /** Wait for the human. A decision of kind `expire` says that the time is up. */
  protected ask(request: Request): Promise<Decision> {
    const { waiting } = this.#thread(currentThread.getStore());
    return new Promise((answer) => waiting.set(request.id, { request, answer }));
  }

  async send(thread: string, text: string): Promise<Outcome> {
    return this.#launch(thread, this.run(thread, text));
  }

  async recover(thread: string): Promise<Outcome> {
    if (this.#thread(thread).running > 0) throw new Refused("the run is still going");
    return this.#launch(thread, this.rerun(thread));
  }

  async decide(thread: string, decisions: Decision[]): Promise<Outcome> {
    const { waiting } = this.#thread(thread);
    for (const decision of decisions) {
      const found = decision.request === null ? undefined : waiting.get(decision.request);
      if (!found) throw new Refused(`nothing is waiting for an answer to ${decision.request}`);
      waiting.delete(found.request.id);
      found.answer(decision);
    }
    return this.#settled(thread);
  }

  async pending(thread: string): Promise<Outcome> {
    return outcome(this.#requests(thread));
  }

  /** How many requests wait for the human, on all threads. */
  get openRequests(): number {
    return [...this.#threads.values()].reduce((sum, { waiting }) => sum + waiting.size, 0);
  }

  #requests(thread: string): Request[] {
    return [...this.#thread(thread).waiting.values()].map(({ request }) => request);
  }

  #thread(name: string | undefined): Thread {
    const thread = this.#threads.get(name) ?? { running: 0, waiting: new Map(), over: [] };
    this.#threads.set(name, thread);
    return thread;
  }

  #launch(name: string, run: Promise<string>): Promise<Outcome> {
    const thread = this.#thread(name);
    let ended = false;
    const end = () => {
      ended = true;
      thread.running -= 1;
      thread.over.push(run);
    };
    thread.running += 1;
    run.then(end, end);
    return this.#settled(name, () => ended);
  }

  /** A message is answered once its own run has `ended`, though another may still be going. */
  async #settled(name: string, ended = () => false): Promise<Outcome> {
    const thread = this.#thread(name);
    await idle(
      () => thread.waiting.size > 0,
      () => thread.running === 0 || ended(),
    );
    const answers = await Promise.all(thread.over.splice(0));
    return outcome(this.#requests(name), answers.at(-1));
  }
}
