/** The app's tools as Orka tools. */

import type { HITLAgent, Tool, ToolParameter } from "@orka-js/agent";
import { MCPClient } from "@orka-js/mcp";
import type { Args, Setup, Tool as ToolSpec } from "hitlbench-shim";
import { ifConfirmed } from "./gate.ts";

/** Makes the tools of one agent, through which a tool may ask halfway. */
export type Toolbox = (agent: () => HITLAgent) => Tool[];

export async function appTools({ app, world }: Setup): Promise<Toolbox> {
  const mcp = new MCPClient({ endpoint: world.mcpUrl, retry: NO_RETRIES });
  if (app.tools.some((spec) => spec.mcp)) await mcp.connect();

  async function work({ name, ...spec }: ToolSpec, args: Args, agent: HITLAgent): Promise<string> {
    if (spec.mcp) return JSON.stringify((await mcp.callTool(name, args)).content);
    if (!spec.midway) return world.call(name, args);
    await world.prepare(name, args);
    const call = { toolName: name, toolInput: args };
    return ifConfirmed(agent, call, (input) => world.call(name, input));
  }

  return (agent) =>
    app.tools.map((spec) => ({
      name: spec.name,
      description: spec.description,
      parameters: parametersOf(spec),
      execute: async (args: Args) => ({ output: await work(spec, args, agent()) }),
    }));
}

const NO_RETRIES = { maxRetries: 0, initialDelayMs: 0, maxDelayMs: 0 };

const TYPES: Record<string, ToolParameter["type"]> = {
  string: "string",
  number: "number",
  integer: "number",
  boolean: "boolean",
};

function parametersOf({ parameters }: ToolSpec): ToolParameter[] {
  return Object.entries(parameters.properties).map(([name, { type, description }]) => ({
    name,
    type: TYPES[String(type)] ?? "object",
    description: String(description ?? name),
    required: parameters.required?.includes(name) ?? false,
  }));
}
