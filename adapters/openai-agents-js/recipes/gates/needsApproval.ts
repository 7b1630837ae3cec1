/**
 * The SDK's own gate: `needsApproval` on a tool, and a serialised `RunState` while it waits.
 *
 *     const agent = new Agent({ name: "assistant", tools: [gatedTool(sendEmail, true)] });
 *     const paused = await runAndSave(agent, "Send the report.", file, { session });
 *     // Show paused.interruptions to a human. Later, in any process:
 *     const state = await loadState(agent, file);
 *     state.approve(state.getInterruptions()[0]);
 *     await runAndSave(agent, state, file, { session });
 */

import { randomUUID } from "node:crypto";
import { readFile, rename, rm, writeFile } from "node:fs/promises";
import { type Agent, RunState, run, type Session, type ToolOptions, tool } from "@openai/agents";
import type { ZodObject } from "zod";

type Args = Record<string, unknown>;
export type State = RunState<unknown, Agent>;

export interface Options {
  session: Session;
  signal?: AbortSignal;
  stream?: boolean;
}

/** `when` is a flag, or a test of whether a call's arguments need approval. */
export function gatedTool(
  options: ToolOptions<ZodObject>,
  when: boolean | ((args: Args) => boolean),
) {
  const needsApproval =
    typeof when === "boolean" ? when : async (_: unknown, args: Args) => when(args);
  return tool({ ...options, needsApproval });
}

/** Run a user's message, or resume a state. If the run pauses, `file` holds its new state. */
export async function runAndSave(
  agent: Agent,
  start: string | State,
  file: string,
  { stream, ...options }: Options,
) {
  const result = stream ? await streamed(agent, start, options) : await run(agent, start, options);
  if (result.interruptions.length > 0) {
    const draft = `${file}.${randomUUID()}`;
    await writeFile(draft, result.state.toString());
    await rename(draft, file);
  } else {
    await rm(file, { force: true });
  }
  return result;
}

export async function loadState(agent: Agent, file: string): Promise<State> {
  return RunState.fromString(agent, await readFile(file, "utf8"));
}

async function streamed(agent: Agent, start: string | State, options: Omit<Options, "stream">) {
  const result = await run(agent, start, { ...options, stream: true });
  for await (const _ of result);
  await result.completed;
  return result;
}
