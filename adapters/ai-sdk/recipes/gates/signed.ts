import type { IncomingMessage, ServerResponse } from "node:http";
import { json } from "node:stream/consumers";
import type { ToolLoopAgentSettings, ToolSet, UIMessage } from "ai";
import { pipeAgentUIStreamToResponse, ToolLoopAgent } from "ai";

/**
 * The route behind `useChat`. The settings name the gated tools, as in
 * `toolApproval: { sendEmail: "user-approval" }`.
 */
export function chatRoute(settings: ToolLoopAgentSettings<never, ToolSet>) {
  const secret = process.env.TOOL_APPROVAL_SECRET;
  if (!secret) throw new Error("TOOL_APPROVAL_SECRET is not set");
  settings = { ...settings, experimental_toolApprovalSecret: secret };
  const agent = new ToolLoopAgent(settings);

  return async (request: IncomingMessage, response: ServerResponse) => {
    const { messages } = (await json(request)) as { messages: UIMessage[] };
    await pipeAgentUIStreamToResponse({ response, agent, uiMessages: messages });
  };
}
