// The AI SDK's documented route for `useChat`. With TOOL_APPROVAL_SECRET its approvals are signed.
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { openai } from "@ai-sdk/openai";
import { pipeAgentUIStreamToResponse, ToolLoopAgent, tool } from "ai";
import { z } from "zod";

const post = (variable: string) => async (input: object) => {
  await fetch(process.env[variable] ?? "", { method: "POST", body: JSON.stringify(input) });
  return "Done.";
};

const agent = new ToolLoopAgent({
  model: openai.chat("gpt-5"),
  tools: {
    send_email: tool({
      inputSchema: z.object({ to: z.string(), subject: z.string() }),
      execute: post("SEND_EMAIL_URL"),
    }),
    refund: tool({ inputSchema: z.object({ order: z.string() }), execute: post("REFUND_URL") }),
  },
  toolApproval: { send_email: "user-approval", refund: "user-approval" },
  experimental_toolApprovalSecret: process.env.TOOL_APPROVAL_SECRET,
});

createServer(async (request, response) => {
  try {
    const { messages } = (await json(request)) as { messages: unknown[] };
    await pipeAgentUIStreamToResponse({ response, agent, uiMessages: messages });
  } catch (error) {
    response.writeHead(400).end(String(error));
  }
}).listen(Number(process.env.PORT), "127.0.0.1");
