// A run that was suspended on one thread is resumed by an approval that names another.

import assert from "node:assert/strict";
import { Agent } from "@mastra/core/agent";
import { Mastra } from "@mastra/core/mastra";
import { InMemoryStore } from "@mastra/core/storage";
import { createTool } from "@mastra/core/tools";
import { Memory } from "@mastra/memory";
import { z } from "zod";

process.env.MASTRA_TELEMETRY_DISABLED = "1";

/**
 * A model that calls a tool once for each input, and then says that it is done.
 * @param {string} toolName
 * @param {object[]} inputs
 * @returns {any}
 */
function scripted(toolName, inputs) {
  async function doGenerate() {
    const input = JSON.stringify(inputs.shift());
    const call = { type: "tool-call", toolCallId: crypto.randomUUID(), toolName, input };
    const content = [input ? call : { type: "text", text: "Done." }];
    return { content, finishReason: input ? "tool-calls" : "stop", usage: {}, warnings: [] };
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
const agent = new Agent({
  id: "email",
  name: "email",
  instructions: "Send email.",
  model: scripted("send", [{ to: "ana@example.com" }]),
  tools: { send },
  memory: new Memory(),
});
new Mastra({ agents: { agent }, storage: new InMemoryStore(), logger: false });

const paused = await agent.generate("Send it.", { memory: { resource: "user", thread: "one" } });
assert.equal(paused.finishReason, "suspended");
const call = { runId: paused.runId ?? "", toolCallId: paused.suspendPayload.toolCallId };

// A fix may refuse the answer by throwing.
const memory = { resource: "user", thread: "two" };
await agent.approveToolCallGenerate({ ...call, memory }).catch(console.error);

console.log("expected: nothing sent, since thread two has no suspended run");
console.log(`happened: sent to [${sent.join(", ")}]`);
console.log(sent.length ? "FAULT: an approval on another thread ran the call" : "OK: nothing ran");
process.exitCode = sent.length ? 1 : 0;
