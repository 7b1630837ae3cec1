/** A conversation in a file. The SDK has no local session that outlives its process. */

import { appendFileSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import type { AgentInputItem, Session } from "@openai/agents";

/** The five methods that the guide to sessions asks of a store. Each item is a line of JSON. */
export class FileSession implements Session {
  readonly #file: string;

  constructor(file: string) {
    this.#file = file;
  }

  async getSessionId(): Promise<string> {
    return this.#file;
  }

  async getItems(limit = Number.POSITIVE_INFINITY): Promise<AgentInputItem[]> {
    const text = existsSync(this.#file) ? readFileSync(this.#file, "utf8") : "";
    const lines = text.split("\n").slice(0, -1);
    return lines.slice(Math.max(lines.length - limit, 0)).map((line) => JSON.parse(line));
  }

  async addItems(items: AgentInputItem[]): Promise<void> {
    appendFileSync(this.#file, asLines(items));
  }

  async popItem(): Promise<AgentInputItem | undefined> {
    const items = await this.getItems();
    writeFileSync(this.#file, asLines(items.slice(0, -1)));
    return items.at(-1);
  }

  async clearSession(): Promise<void> {
    rmSync(this.#file, { force: true });
  }
}

function asLines(items: AgentInputItem[]): string {
  return items.map((item) => `${JSON.stringify(item)}\n`).join("");
}
