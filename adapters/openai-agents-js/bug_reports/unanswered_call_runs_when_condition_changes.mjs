// A call waits for approval. The run is resumed with no answer to it, `needsApproval` is asked
// again, and the call runs if that now says no.

import { Agent, RunState, run, setTracingDisabled, tool } from "@openai/agents";
import { assistantMessage, functionCall, ScriptedModel } from "@openai/agents-core/testing";
import { z } from "zod";

setTracingDisabled(true);

let balance = 50;
/** @type {number[]} */
const paid = [];

const pay = tool({
  name: "pay",
  description: "Pay an invoice.",
  parameters: z.object({ amount: z.number() }),
  needsApproval: async (_context, { amount }) => amount > balance,
  execute: async ({ amount }) => paid.push(amount),
});
const call = functionCall(pay.name, { amount: 100 }, { callId: "pay-1" });
const model = new ScriptedModel([[call], [assistantMessage("Paid.")]]);
const agent = new Agent({ name: "payments", model, tools: [pay] });

const paused = await run(agent, "Pay the invoice.");
if (paused.interruptions.length !== 1 || paid.length) throw new Error("the call did not wait");
const saved = paused.state.toString();

// A deposit arrives while the approver still looks at the request.
balance = 500;

// As a worker does after a restart, or after an answer to another request.
const resumed = await run(agent, await RunState.fromString(agent, saved));

console.log("expected: nothing paid, and 1 request still open");
console.log(`happened: paid [${paid.join(", ")}], and ${resumed.interruptions.length} open`);
const fault = paid.length > 0;
console.log(fault ? "FAULT: a call ran while its request had no answer" : "OK: not shown");
process.exitCode = fault ? 1 : 0;
