/** The app as the settings of a `ToolLoopAgent`. */

import { createOpenAI } from "@ai-sdk/openai";
import { type ToolLoopAgentSettings, type ToolSet, tool } from "ai";
import { type Args, needsApproval, type Setup, type Tool } from "hitlbench-shim";
import { z } from "zod";

export type Settings = ToolLoopAgentSettings<never, ToolSet>;

export async function agentSettings(setup: Setup): Promise<Settings> {
  const { instruction, tools } = setup.app.root;
  const own = tools.filter((spec) => !spec.mcp).map((spec) => [spec.name, appTool(spec, setup)]);
  const gated = tools.filter((spec) => spec.gated || spec.condition);
  return {
    model: createOpenAI({ baseURL: `${setup.modelUrl}/v1`, apiKey: "unused" }).chat("scripted"),
    maxRetries: 0,
    instructions: instruction,
    tools: { ...Object.fromEntries(own), ...(await hosted(setup)) },
    toolApproval: Object.fromEntries(gated.map((spec) => [spec.name, rule(spec)])),
  };
}

function appTool(spec: Tool & { idempotent?: boolean }, { world }: Setup) {
  return tool({
    description: spec.description,
    inputSchema: z.fromJSONSchema({ ...spec.parameters }) as z.ZodObject,
    ...(spec.idempotent && { metadata: { idempotent: true } }),
    execute: (args, { toolCallId }) => world.call(spec.name, args, { key: toolCallId }),
  });
}

function rule(spec: Tool) {
  if (!spec.condition) return "user-approval";
  return (input: unknown) => (needsApproval(spec, input as Args) ? "user-approval" : undefined);
}

async function hosted({ app, world }: Setup): Promise<ToolSet> {
  if (!app.tools.some((spec) => spec.mcp)) return {};
  const { createMCPClient } = await import("@ai-sdk/mcp");
  const client = await createMCPClient({ transport: { type: "http", url: world.mcpUrl } });
  return (await client.tools()) as ToolSet;
}
