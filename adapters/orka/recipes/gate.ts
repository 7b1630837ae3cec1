/** `HITLAgent` with `requireApprovalFor`, a blocking `onInterrupt`, and a checkpoint each step. */

import {
  type CheckpointStore,
  HITLAgent,
  type HITLAgentConfig,
  type InterruptRequest,
  type InterruptResponse,
} from "@orka-js/agent";
import type { LLMAdapter } from "@orka-js/core";

export interface Call {
  toolName: string;
  toolInput: Record<string, unknown>;
}

export type Answer = Omit<InterruptResponse, "id" | "respondedAt">;

export interface Approvals {
  requireApprovalFor: string[];
  /** `requireApprovalFor` takes only names, so a rule on arguments is the handler's to apply. */
  exempt: (call: Call) => boolean;
  /** Shows a call to a human. It keeps the time too, and answers "timeout" when that is up. */
  ask: (id: string, call: Call) => Promise<Answer>;
  checkpointStore: CheckpointStore;
}

/** An agent keeps the state of its run in itself, so make one for each run. */
export function gatedAgent(
  config: Omit<HITLAgentConfig, "hitl">,
  llm: LLMAdapter,
  { requireApprovalFor, exempt, ask, checkpointStore }: Approvals,
): HITLAgent {
  async function answer({ id, reason, data }: InterruptRequest): Promise<Answer> {
    // The handler also hears of each checkpoint, which is no question for a human.
    if (reason === "checkpoint") return { status: "approved" };
    const call = (reason === "confirmation" ? data.context : data) as unknown as Call;
    return exempt(call) ? { status: "approved" } : ask(id, call);
  }

  const hitl = {
    requireApprovalFor,
    defaultTimeoutMs: 3_600_000,
    checkpointEvery: 1,
    checkpointStore,
    onInterrupt: async (request: InterruptRequest) => ({
      id: request.id,
      ...(await answer(request)),
      respondedAt: new Date(),
    }),
  };
  return new HITLAgent({ ...config, hitl }, llm);
}

/** For a tool that asks halfway: does the rest of its work only if the human agrees. */
export async function ifConfirmed(
  agent: HITLAgent,
  call: Call,
  rest: (input: Call["toolInput"]) => Promise<string>,
): Promise<string> {
  const { status, feedback, modifiedData } = await agent.requestConfirmation("Go on?", { ...call });
  if (status === "approved") return rest(call.toolInput);
  if (status === "modified") return rest(modifiedData?.toolInput ?? call.toolInput);
  return `Not confirmed. ${feedback ?? ""}`;
}
