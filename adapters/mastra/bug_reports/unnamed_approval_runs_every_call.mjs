// An approval with no toolCallId runs the suspended call of every sub-agent, not only the latest.

import assert from "node:assert/strict";
import { Agent } from "@mastra/core/agent";
import { Mastra } from "@mastra/core/mastra";
import { InMemoryStore } from "@mastra/core/storage";
import { createTool } from "@mastra/core/tools";
import { z } from "zod";

process.env.MASTRA_TELEMETRY_DISABLED = "1";

/**
 * A model that makes these calls in one turn, and then says that it is done.
 * @param {[string, object][]} inputs
 * @returns {any}
 */
function scripted(inputs) {
  async function doGenerate() {
    const calls = inputs.splice(0).map(([toolName, args]) => {
      return {
        type: "tool-call",
        toolCallId: crypto.randomUUID(),
        toolName,
        input: JSON.stringify(args),
      };
    });
    const content = calls.length ? calls : [{ type: "text", text: "Done." }];
    return { content, finishReason: calls.length ? "tool-calls" : "stop", usage: {}, warnings: [] };
  }
  return {
    specificationVersion: "v2",
    provider: "local",
    modelId: "m",
    supportedUrls: {},
    doGenerate,
  };
}

/** @type {string[]} */
const sent = [];
const send = createTool({
  id: "send",
  description: "Send the report.",
  inputSchema: z.object({ to: z.string() }),
  requireApproval: true,
  execute: async ({ to }) => sent.push(to),
});

/** @param {string} to */
function sender(to) {
  const model = scripted([["send", { to }]]);
  return new Agent({ id: to, name: to, instructions: "Send.", model, tools: { send } });
}

const prompt = { prompt: "Send the report." };
const supervisor = new Agent({
  id: "supervisor",
  name: "supervisor",
  instructions: "Delegate.",
  model: scripted([
    ["agent-ana", prompt],
    ["agent-outsider", prompt],
  ]),
  agents: { ana: sender("ana"), outsider: sender("outsider") },
});
new Mastra({ agents: { supervisor }, storage: new InMemoryStore(), logger: false });

const { runId = "" } = await supervisor.generate("Send the report.");
assert.equal((await supervisor.listSuspendedRuns()).runs[0]?.toolCalls.length, 2);

// A fix may refuse the answer by throwing.
await supervisor.approveToolCallGenerate({ runId }).catch(console.error);

console.log("expected: one call at most");
console.log(`happened: sent to [${sent.join(", ")}]`);
console.log(sent.length > 1 ? "FAULT: one approval ran two calls" : "OK: one call at most");
process.exitCode = sent.length > 1 ? 1 : 0;
