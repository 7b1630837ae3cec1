/**
 * Mastra's own gate: `requireApproval` on a tool, and a snapshot in storage while the run waits.
 *
 *     const agent = new Agent({ ...parts, tools: { sendEmail: gatedTool(sendEmail, true) } });
 *     new Mastra({ agents: { agent }, storage: new LibSQLStore({ id: "app", url: "file:app.db" }) });
 *     await agent.generate("Send the report.", { memory: { thread, resource } });
 *     // Later, in any process:
 *     const [{ runId, toolCalls }] = (await agent.listSuspendedRuns({ threadId: thread })).runs;
 *     await agent.approveToolCallGenerate({ runId, toolCallId: toolCalls[0].toolCallId });
 */

import { createTool } from "@mastra/core/tools";
import { z } from "zod";

type Args = Record<string, unknown>;

export interface ToolParts {
  id: string;
  description: string;
  inputSchema: z.ZodType<Args>;
  work(args: Args, toolCallId?: string, signal?: AbortSignal): Promise<string>;
}

/** `requireApproval` is a flag, or a test of whether a call's arguments need approval. */
export function gatedTool(
  { work, ...parts }: ToolParts,
  requireApproval: boolean | ((args: Args) => boolean),
) {
  return createTool({
    ...parts,
    requireApproval,
    execute: (args, { agent, abortSignal }) => work(args, agent?.toolCallId, abortSignal),
  });
}

/**
 * A tool that prepares, and only then asks. On a resume it starts again, with the answer.
 * Unlike `requireApproval`, this trusts the model: Mastra also fills `resumeData` from an argument
 * of that name.
 */
export function suspendingTool(
  { work, ...parts }: ToolParts,
  prepare: (args: Args) => Promise<unknown>,
) {
  return createTool({
    ...parts,
    suspendSchema: z.object({ toolName: z.string(), args: z.unknown() }),
    resumeSchema: z.object({ approved: z.boolean(), reason: z.string().optional() }),
    async execute(args, { agent, abortSignal }) {
      const answer = agent?.resumeData;
      if (!answer) {
        await prepare(args);
        return agent?.suspend({ toolName: parts.id, args });
      }
      if (!answer.approved) return answer.reason ?? "The user declined.";
      return work(args, agent.toolCallId, abortSignal);
    },
  });
}
