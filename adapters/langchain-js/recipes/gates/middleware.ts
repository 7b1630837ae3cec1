/**
 * Approval with `createAgent` and `humanInTheLoopMiddleware`.
 *
 *     const paused = await agent.invoke({ messages }, config);
 *     const [{ id, value }] = paused.__interrupt__;
 *     const decisions = value.actionRequests.map(() => ({ type: "approve" }));
 *     await agent.invoke(new Command({ resume: { [id]: { decisions } } }), config);
 */

import type { LanguageModelLike } from "@langchain/core/language_models/base";
import type { StructuredToolInterface } from "@langchain/core/tools";
import type { BaseCheckpointSaver } from "@langchain/langgraph";
import { createAgent, humanInTheLoopMiddleware, type InterruptOnConfig } from "langchain";

export type Mode = "batched" | "per_call";

export interface AgentParts {
  name: string;
  model: LanguageModelLike;
  systemPrompt: string;
  tools: StructuredToolInterface[];
  checkpointer?: BaseCheckpointSaver;
}

/** Maps a tool's name to null, or to a test of whether a call of it needs approval. */
export type Gated = Record<string, ((args: Record<string, unknown>) => boolean) | null>;

export function buildAgent(parts: AgentParts, gated: Gated, interruptMode: Mode) {
  const interruptOn: Record<string, InterruptOnConfig> = {};
  for (const [tool, needsApproval] of Object.entries(gated)) {
    interruptOn[tool] = {
      allowedDecisions: ["approve", "edit", "reject"],
      ...(needsApproval && { when: ({ toolCall }) => needsApproval(toolCall.args) }),
    };
  }
  const approval = humanInTheLoopMiddleware({ interruptOn, interruptMode });
  return createAgent({ ...parts, middleware: [approval] });
}
