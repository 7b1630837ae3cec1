// Every request of one delegation has the same runId and toolCallId, so a second click on the
// first request approves the sub-agent's next call.

import assert from "node:assert/strict";
import { Agent } from "@mastra/core/agent";
import { Mastra } from "@mastra/core/mastra";
import { InMemoryStore } from "@mastra/core/storage";
import { createTool } from "@mastra/core/tools";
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
const email = new Agent({
  id: "email",
  name: "email",
  instructions: "Send email.",
  model: scripted("send", [{ to: "ana@example.com" }, { to: "outsider@example.net" }]),
  tools: { send },
});
const supervisor = new Agent({
  id: "supervisor",
  name: "supervisor",
  instructions: "Delegate.",
  model: scripted("agent-email", [{ prompt: "Send the report." }]),
  agents: { email },
});
new Mastra({ agents: { supervisor }, storage: new InMemoryStore(), logger: false });

const first = await supervisor.generate("Send the report.");
const click = { runId: first.runId ?? "", toolCallId: first.suspendPayload.toolCallId };
const second = await supervisor.approveToolCallGenerate(click);
assert.equal(second.finishReason, "suspended");
assert.equal(sent.length, 1);

// A fix may refuse the second click by throwing.
await supervisor.approveToolCallGenerate(click).catch(console.error);

console.log("expected: sent to [ana@example.com], the only call that the click was for");
console.log(`happened: sent to [${sent.join(", ")}]`);
const fault = sent.length > 1;
console.log(fault ? "FAULT: a repeated click ran a call that nobody approved" : "OK: one call ran");
process.exitCode = fault ? 1 : 0;
