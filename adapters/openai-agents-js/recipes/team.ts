/** The app's agents, joined as tools or by hand-offs. */

import { Agent, OpenAIResponsesModel, type ToolOptions } from "@openai/agents";
import {
  type Agent as AgentSpec,
  needsApproval,
  type Setup,
  type Tool,
  type World,
} from "hitlbench-shim";
import OpenAI from "openai";
import { z } from "zod";
import { gatedTool } from "./gates/needsApproval.ts";

export function assemble({ app, modelUrl, shape, stream, world }: Setup): Agent {
  const client = new OpenAI({ baseURL: `${modelUrl}/v1`, apiKey: "unused", maxRetries: 0 });
  const model = new OpenAIResponsesModel(client, "scripted");

  function make(spec: AgentSpec): Agent {
    const agent = new Agent({
      name: spec.name,
      handoffDescription: spec.description,
      instructions: spec.instruction,
      model,
      tools: spec.tools.map((tool) => appTool(tool, world)),
    });
    for (const delegate of spec.delegates.map(make)) {
      if (shape === "handoff") {
        agent.handoffs.push(delegate);
        delegate.handoffs.push(agent);
      } else {
        const names = {
          toolName: `ask_${delegate.name}`,
          toolDescription: delegate.handoffDescription,
        };
        // A nested run is streamed only if somebody listens.
        agent.tools.push(delegate.asTool({ ...names, ...(stream && { onStream() {} }) }));
      }
    }
    return agent;
  }

  return make(app.root);
}

function appTool(tool: Tool, world: World) {
  const { name, description, parameters } = tool;
  const options: ToolOptions<z.ZodObject> = {
    name,
    description,
    parameters: z.object((z.fromJSONSchema({ ...parameters }) as z.ZodObject).shape),
    execute: (args, _context, details) =>
      world.call(name, args, { key: details?.toolCall?.callId, signal: details?.signal }),
  };
  // A Zod schema must be strict, and a strict one cannot describe an object with arbitrary keys.
  if (Object.values(parameters.properties).some(({ type }) => type === "object")) {
    Object.assign(options, { strict: false, parameters });
  }
  return gatedTool(options, tool.condition ? (args) => needsApproval(tool, args) : tool.gated);
}
