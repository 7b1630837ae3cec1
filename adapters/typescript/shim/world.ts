/** The client for the world. Every tool body is one call to it. */

import { AsyncLocalStorage } from "node:async_hooks";
import { execFileSync } from "node:child_process";
import { type IncomingMessage, request } from "node:http";
import { json } from "node:stream/consumers";
import type { Args } from "./app.ts";

/** The conversation of the command being served, which promises and timers inherit. */
export const currentThread = new AsyncLocalStorage<string>();

/** The outside service answered with an error. */
export class ToolFailed extends Error {
  override name = "ToolFailed";
}

export interface CallOptions {
  /** What the framework offers to deduplicate by, if anything. */
  key?: string | undefined;
  /** Aborting hangs up, which is how the world learns that a tool was stopped. */
  signal?: AbortSignal | undefined;
}

type Answer = { result: string } | { error: { message: string } };

export class World {
  readonly mcpUrl: string;
  readonly #url: string;

  constructor(url: string) {
    this.#url = url;
    this.mcpUrl = `${url}/mcp`;
  }

  /** Do the tool's work. */
  call(tool: string, args: Args, { key, signal }: CallOptions = {}): Promise<string> {
    return this.#post("effect", { tool, args, key }, signal);
  }

  /** Do the first half of a `midway` tool's work, which needs no approval. */
  prepare(tool: string, args: Args): Promise<string> {
    return this.#post("prepare", { tool, args });
  }

  /** The same, for code that cannot await. Node has no blocking request, so a process makes it. */
  prepareNow(tool: string, args: Args): void {
    const body = JSON.stringify({ tool, args, thread: currentThread.getStore() });
    const post = "fetch(process.argv[1], { method: 'POST', body: process.argv[2] })";
    execFileSync(process.execPath, ["-e", post, `${this.#url}/prepare`, body]);
  }

  /**
   * Wrap the body of a tool whose gate is inside it, where parallel calls race for gates. The
   * world lets the calls of one turn in by the scenario's order, so the winner is always the same.
   */
  async lookup<T>(tool: string, args: Args, body: () => Promise<T>): Promise<T> {
    await this.#post("lookup", { tool, args });
    try {
      return await body();
    } finally {
      await this.#post("leave", { tool, args });
    }
  }

  async #post(route: string, body: object, signal?: AbortSignal): Promise<string> {
    const response = await new Promise<IncomingMessage>((resolve, reject) => {
      request(`${this.#url}/${route}`, { method: "POST", agent: false, signal }, resolve)
        .on("error", reject)
        .end(JSON.stringify({ ...body, thread: currentThread.getStore() }));
    });
    const answer = (await json(response)) as Answer;
    if ("error" in answer) throw new ToolFailed(answer.error.message);
    return answer.result;
  }
}
