/** The app's agents, as a supervisor with sub-agents on a LibSQL store. */

import { join } from "node:path";
import { Agent, type ToolsInput } from "@mastra/core/agent";
import { Mastra } from "@mastra/core/mastra";
import { StreamErrorRetryProcessor } from "@mastra/core/processors";
import { LibSQLStore } from "@mastra/libsql";
import { Memory } from "@mastra/memory";
import {
  type Agent as AgentSpec,
  type Args,
  needsApproval,
  type Setup,
  type Tool,
  type World,
} from "hitlbench-shim";
import { z } from "zod";
import { gatedTool, suspendingTool, type ToolParts } from "./gates/requireApproval.ts";

export async function assemble(setup: Setup): Promise<Agent> {
  const { app, modelUrl, store, world } = setup;
  const hosted = await hostedTools(setup);

  function make(spec: AgentSpec): Agent {
    const tools = spec.tools.map((t) => [t.name, t.mcp ? hosted[t.name] : appTool(t, world)]);
    return new Agent({
      id: spec.name,
      name: spec.name,
      description: spec.description,
      instructions: spec.instruction,
      model: { id: "local/scripted", url: `${modelUrl}/v1`, apiKey: "unused" },
      maxRetries: 0,
      // It takes the place of the default one, which retries twice.
      errorProcessors: [new StreamErrorRetryProcessor({ maxRetries: 0 })],
      // By default a run stops after five steps, done or not.
      defaultOptions: { maxSteps: 50 },
      tools: Object.fromEntries(tools),
      agents: Object.fromEntries(spec.delegates.map((each) => [each.name, make(each)])),
      ...(spec === app.root && { memory: new Memory() }),
    });
  }

  const storage = new LibSQLStore({ id: "app", url: `file:${join(store.directory, "mastra.db")}` });
  const mastra = new Mastra({ agents: { root: make(app.root) }, storage });
  await storage.init();
  return mastra.getAgent("root");
}

function appTool(tool: Tool, world: World) {
  const parts: ToolParts = {
    id: tool.name,
    description: tool.description,
    inputSchema: z.fromJSONSchema({ ...tool.parameters }) as z.ZodObject,
    work: (args, key, signal) => world.call(tool.name, args, { key, signal }),
  };
  if (tool.midway) return suspendingTool(parts, (args) => world.prepare(tool.name, args));
  return gatedTool(parts, tool.condition ? (args) => needsApproval(tool, args) : tool.gated);
}

async function hostedTools({ app, world }: Setup): Promise<ToolsInput> {
  if (!app.tools.some((tool) => tool.mcp)) return {};
  const { MCPClient } = await import("@mastra/mcp");
  const requireToolApproval = ({ toolName, args }: { toolName: string; args: Args }) =>
    app.tools.some((tool) => tool.name === toolName && needsApproval(tool, args));
  const servers = { world: { url: new URL(world.mcpUrl), requireToolApproval } };
  // Unlike `listTools`, this leaves the server's name out of each tool's.
  return (await new MCPClient({ servers }).listToolsets()).world ?? {};
}
