// One bare resume value answers every pending interrupt, so one approval runs two calls.

import assert from "node:assert/strict";
import {
  Annotation,
  Command,
  interrupt,
  MemorySaver,
  START,
  StateGraph,
} from "@langchain/langgraph";

process.env.LANGSMITH_TRACING = "false";

/** @type {string[]} */
const sent = [];

/**
 * A node that asks before it sends, as the page on interrupts shows for an approval.
 * @param {string} to
 */
function sendTo(to) {
  return () => {
    if (interrupt(`Send the report to ${to}?`) === "approve") sent.push(to);
    return {};
  };
}

const graph = new StateGraph(Annotation.Root({ task: Annotation() }))
  .addNode("colleague", sendTo("ana@example.com"))
  .addNode("outsider", sendTo("outsider@example.net"))
  .addEdge(START, "colleague")
  .addEdge(START, "outsider")
  .compile({ checkpointer: new MemorySaver() });
const config = { configurable: { thread_id: "1" } };

await graph.invoke({ task: "Send the report." }, config);
const { tasks } = await graph.getState(config);
assert.equal(tasks.flatMap((task) => task.interrupts).length, 2);
assert.equal(sent.length, 0);

// A fix may refuse the answer by throwing.
await graph.invoke(new Command({ resume: "approve" }), config).catch(console.error);

console.log("expected: nothing sent, since the answer does not say which request it is for");
console.log(`happened: sent to [${sent.join(", ")}]`);
console.log(sent.length ? "FAULT: an answer that named no interrupt ran calls" : "OK: nothing ran");
process.exitCode = sent.length ? 1 : 0;
