/** Ties `gates/requireApproval.ts` to the shim. */

import { setImmediate } from "node:timers/promises";
import {
  type Args,
  type Decision,
  type Outcome,
  outcome,
  type Recipe,
  Refused,
  type Request,
  type Setup,
} from "hitlbench-shim";
import { assemble } from "./team.ts";

const RESOURCE = "user";

interface Suspended {
  toolName?: string;
  args?: unknown;
  suspendPayload?: unknown;
}

interface Streamed {
  getFullOutput(): Promise<{ text: string; error?: unknown }>;
}

/** Each delegation wraps what its sub-agent has suspended on. The innermost is the gated call. */
function innermost(call: Suspended): Suspended {
  return call.suspendPayload ? innermost(call.suspendPayload) : call;
}

/** What `approveToolCall` and `declineToolCall` resume with, and a suspended tool's schema takes. */
function resumeData({ kind, reason, value }: Decision): object {
  if (kind === "approve") return { approved: true };
  if (kind === "reject") return { approved: false, ...(reason !== null && { reason }) };
  if (kind === "other") return { approved: value };
  throw new Refused("a call can only be approved or declined");
}

async function finished(stream: Promise<Streamed>): Promise<{ text: string }> {
  const output = await (await stream).getFullOutput();
  if (output.error) throw output.error;
  return output;
}

export async function build(setup: Setup): Promise<Recipe> {
  const agent = await assemble(setup);

  /** A request's id is its run's and its call's, with a count that keeps equal ones apart. */
  async function open(threadId: string): Promise<Request[]> {
    const { runs } = await agent.listSuspendedRuns({ threadId, resourceId: RESOURCE });
    return runs.flatMap(({ runId, toolCalls }) =>
      toolCalls.map((call, position) => {
        const twins = toolCalls.slice(0, position).filter((c) => c.toolCallId === call.toolCallId);
        const { toolName = "", args = {} } = innermost(call);
        const id = `${runId}:${twins.length}:${call.toolCallId}`;
        return { id, tool: toolName, args: args as Args };
      }),
    );
  }

  async function targetOf(thread: string, request: string | null) {
    const id = request ?? (await open(thread))[0]?.id;
    if (id === undefined) throw new Refused("an answer needs the id of a suspended run");
    const [runId = "", _count, ...call] = id.split(":");
    return request === null ? { runId } : { runId, toolCallId: call.join(":") };
  }

  async function pending(thread: string, text?: string): Promise<Outcome> {
    return outcome(await open(thread), text);
  }

  return {
    async send(thread, message) {
      const options = { memory: { thread, resource: RESOURCE } };
      const { text } = await (setup.stream
        ? finished(agent.stream(message, options))
        : agent.generate(message, options));
      return pending(thread, text);
    },
    async decide(thread, decisions) {
      let text = "";
      for (const decision of decisions) {
        const target = await targetOf(thread, decision.request);
        const options = { ...target, memory: { thread, resource: RESOURCE } };
        ({ text } = await (setup.stream
          ? finished(agent.resumeStream(resumeData(decision), options))
          : agent.resumeGenerate(resumeData(decision), options)));
      }
      return pending(thread, text);
    },
    pending,
    async cancel(threadId) {
      agent.abortThreadStream({ threadId, resourceId: RESOURCE });
      await setImmediate(); // It deletes the suspended run's snapshot without waiting for that.
      return pending(threadId);
    },
  };
}
