/** The app's tools as LangChain tools. */

import type { StructuredToolInterface } from "@langchain/core/tools";
import { type Args, type Setup, ToolFailed } from "hitlbench-shim";
import { type ToolRuntime, tool } from "langchain";
import { z } from "zod";

export async function appTools({ app, world }: Setup): Promise<StructuredToolInterface[]> {
  const own = app.tools
    .filter((spec) => !spec.mcp)
    .map(({ name, description, parameters }) =>
      tool(
        (args: Args, { toolCallId }: ToolRuntime) =>
          world.call(name, args, { key: toolCallId }).catch(reportFailure),
        { name, description, schema: z.fromJSONSchema({ ...parameters }) as z.ZodObject },
      ),
    );
  return app.tools.some((spec) => spec.mcp) ? [...own, ...(await hosted(world.mcpUrl))] : own;
}

/** A tool tells the model that its service failed. Under middleware an exception ends the run. */
function reportFailure(error: unknown): string {
  if (error instanceof ToolFailed) return `Error: ${error.message}`;
  throw error;
}

async function hosted(url: string): Promise<StructuredToolInterface[]> {
  const { MCPAdapter } = await import("@langchain/mcp-adapters");
  const servers = { world: { url } };
  return new MCPAdapter({ servers, prefixToolNameWithServerName: false }).listTools();
}
