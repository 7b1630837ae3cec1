// Two agent tools pause at once. If they are approved one at a time, the run raises after both
// calls have run, and the supervisor never hears of them.

import { Agent, MemorySession, RunState, run, setTracingDisabled, tool } from "@openai/agents";
import { assistantMessage, functionCall, ScriptedModel } from "@openai/agents-core/testing";
import { z } from "zod";

setTracingDisabled(true);

/** @type {string[]} */
const sent = [];

/**
 * An agent that calls one gated tool, as a tool.
 * @param {string} name
 */
function sender(name) {
  const send = tool({
    name: `send_${name}`,
    description: "Send the report.",
    parameters: z.object({}),
    needsApproval: true,
    execute: async () => sent.push(name),
  });
  const call = functionCall(send.name, {}, { callId: `${name}-1` });
  const model = new ScriptedModel([[call], [assistantMessage("Sent.")]]);
  return new Agent({ name, model, tools: [send] }).asTool({ toolName: name });
}

const tools = [sender("email"), sender("chat")];
const calls = tools.map(({ name }) => functionCall(name, { input: "Send it." }, { callId: name }));
const model = new ScriptedModel([calls, [assistantMessage("Done.")]]);
const supervisor = new Agent({ name: "supervisor", model, tools });
const session = new MemorySession();

let result = await run(supervisor, "Send the report by email and in chat.", { session });
let failure;
try {
  for (let last = result.interruptions.at(-1); last; last = result.interruptions.at(-1)) {
    const state = await RunState.fromString(supervisor, result.state.toString());
    state.approve(last);
    result = await run(supervisor, state, { session });
  }
} catch (error) {
  failure = error;
}

console.log("expected: both sent, and the supervisor says Done.");
console.log(`happened: sent [${sent.join(", ")}], and then ${failure ?? result.finalOutput}`);
const fault = failure !== undefined && sent.length === 2;
console.log(fault ? "FAULT: the run raised after both approved calls had run" : "OK: not shown");
process.exitCode = fault ? 1 : 0;
