/** Ties `gates/middleware.ts` to the shim, with the SQLite checkpointer. */

import { join } from "node:path";
import { Command, END, type Interrupt } from "@langchain/langgraph";
import { SqliteSaver } from "@langchain/langgraph-checkpoint-sqlite";
import {
  type Agent,
  type Decision,
  needsApproval,
  type Outcome,
  outcome,
  type Recipe,
  Refused,
  type Request,
  type Setup,
} from "hitlbench-shim";
import type { HITLRequest, ToolApprovalRequest } from "langchain";
import { buildAgent, type Gated, type Mode } from "./gates/middleware.ts";
import { assemble } from "./team.ts";

function gatedTools(agent: Agent): Gated {
  const gated: Gated = {};
  for (const tool of agent.tools.filter((each) => each.gated)) {
    gated[tool.name] = tool.condition ? (args) => needsApproval(tool, args) : null;
  }
  return gated;
}

/** A batch is one interrupt, so each of its requests also carries its position. */
function requestsOf({ id = "", value }: Interrupt): Request[] {
  // Not `isToolApprovalInterrupt`, which only the releases that can ask per call have.
  const asked = value as HITLRequest | ToolApprovalRequest;
  if (!("actionRequests" in asked)) return [{ id, tool: asked.name, args: asked.args }];
  return asked.actionRequests.map(({ name, args }, position) => ({
    id: `${id}:${position}`,
    tool: name,
    args,
    batch: id,
  }));
}

function answerOf(decision: Decision, tool: string | undefined, mode: Mode): unknown {
  switch (decision.kind) {
    case "approve":
      return { type: "approve" };
    case "reject":
      return { type: "reject", message: decision.reason ?? undefined };
    case "edit": {
      const action = { name: tool, args: decision.args };
      return { type: "edit", [mode === "batched" ? "editedAction" : "edited_action"]: action };
    }
    case "other":
      return { type: decision.value };
    default:
      throw new Refused(`the middleware has no decision "${decision.kind}"`);
  }
}

/** The value of `Command.resume`: answers by interrupt id, or a bare one if they name none. */
function resumeOf(decisions: Decision[], open: Request[], mode: Mode): unknown {
  const answers = new Map<string, unknown[]>();
  for (const decision of decisions) {
    const [id = "", position = 0] = decision.request?.split(":") ?? [];
    const tool = open.find((request) => request.id === decision.request)?.tool;
    const list = answers.get(id) ?? [];
    list[Number(position)] = answerOf(decision, tool, mode);
    answers.set(id, list);
  }
  const resume = new Map<string, unknown>();
  for (const [id, list] of answers) {
    resume.set(id, mode === "batched" ? { decisions: list.filter(Boolean) } : list[0]);
  }
  return resume.get("") ?? Object.fromEntries(resume);
}

export async function build(setup: Setup): Promise<Recipe> {
  const mode = setup.variation === "per-call" ? "per_call" : "batched";
  const checkpointer = SqliteSaver.fromConnString(join(setup.store.directory, "checkpoints.db"));
  const team = await assemble(setup, checkpointer, (agent, parts) =>
    buildAgent(parts, gatedTools(agent), mode),
  );

  async function state(thread: string) {
    const { tasks, values } = await team.getState({ configurable: { thread_id: thread } });
    // A task that has finished still lists the interrupt that it once raised.
    const waiting = tasks.filter((task) => task.result === undefined);
    const requests = waiting.flatMap((task) => task.interrupts).flatMap(requestsOf);
    return { requests, text: values.messages?.at(-1)?.text };
  }

  async function pending(thread: string): Promise<Outcome> {
    const { requests, text } = await state(thread);
    return outcome(requests, text);
  }

  async function run(thread: string, input: object | null): Promise<Outcome> {
    const config = { configurable: { thread_id: thread } };
    if (setup.stream) {
      const chunks = await team.stream(input, { ...config, streamMode: ["updates", "messages"] });
      for await (const _ of chunks);
    } else {
      await team.invoke(input, config);
    }
    return pending(thread);
  }

  return {
    send: (thread, text) => run(thread, { messages: [{ role: "user", content: text }] }),
    async decide(thread, decisions) {
      const { requests } = await state(thread);
      return run(thread, new Command({ resume: resumeOf(decisions, requests, mode) }));
    },
    pending,
    recover: (thread) => run(thread, null),
    async cancel(thread) {
      // An empty update as END clears the thread's tasks. It does not stop a run at work.
      await (team.graph ?? team).updateState({ configurable: { thread_id: thread } }, null, END);
      return pending(thread);
    },
  };
}
