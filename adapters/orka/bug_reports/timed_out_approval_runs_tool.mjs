// HITLAgent runs a tool that needs approval when the handler answers "timeout".

import assert from "node:assert/strict";
import { HITLAgent } from "@orka-js/agent";
import { mockLLM } from "@orka-js/test";

/**
 * Runs an agent whose one call needs approval, and counts the emails that it sends.
 * @param {unknown} status What the handler answers.
 */
async function emailsSent(status) {
  let asked = 0;
  let sent = 0;
  const sendEmail = {
    name: "send_email",
    description: "Sends an email.",
    execute: async () => {
      sent++;
      return { output: "Sent." };
    },
  };
  const hitl = {
    requireApprovalFor: ["send_email"],
    onInterrupt: async (/** @type {{ id: string }} */ request) => {
      asked++;
      return { id: request.id, status, respondedAt: new Date() };
    },
  };
  const llm = mockLLM([{ output: "Thought: Send it.\nAction: send_email\nAction Input: {}" }]);
  const agent = new HITLAgent({ goal: "Send email", tools: [sendEmail], maxSteps: 1, hitl }, llm);
  // A fix may refuse the answer by throwing.
  await agent.run("Email Ana.").catch(console.error);
  assert.equal(asked, 1);
  return sent;
}

assert.equal(await emailsSent("approved"), 1);
assert.equal(await emailsSent("rejected"), 0);

const sent = await emailsSent("timeout");
console.log('expected: no email after the status "timeout"');
console.log(`happened: ${sent} sent`);
console.log(sent ? "FAULT: a call that nobody approved ran" : "OK: the call did not run");
process.exitCode = sent ? 1 : 0;
