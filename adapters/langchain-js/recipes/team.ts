/** The app's agents, joined in one of the two documented ways. Only the top has a checkpointer. */

import type { StructuredToolInterface } from "@langchain/core/tools";
import {
  type BaseCheckpointSaver,
  Command,
  MessagesValue,
  START,
  StateGraph,
  StateSchema,
  type StateSnapshot,
} from "@langchain/langgraph";
import { ChatOpenAI } from "@langchain/openai";
import type { Agent, App, Setup } from "hitlbench-shim";
import { AIMessage, type BaseMessage, ToolMessage, type ToolRuntime, tool } from "langchain";
import { z } from "zod";
import type { AgentParts } from "./gates/middleware.ts";
import { appTools } from "./tools.ts";

/** What a recipe needs of an agent or a graph. */
export interface Team {
  invoke(input: unknown, config?: object): Promise<{ messages: BaseMessage[] }>;
  stream(input: unknown, config: object): Promise<AsyncIterable<unknown>>;
  getState(config: object): Promise<StateSnapshot>;
  updateState(config: object, values: null, asNode: string): Promise<unknown>;
  /** An agent's compiled graph, whose `updateState` is the public one. */
  graph?: Team;
}

type Make = (agent: Agent, routes: StructuredToolInterface[], saver?: BaseCheckpointSaver) => Team;

export async function assemble(
  setup: Setup,
  checkpointer: BaseCheckpointSaver,
  build: (agent: Agent, parts: AgentParts) => unknown,
): Promise<Team> {
  const model = new ChatOpenAI({
    model: "scripted",
    apiKey: "unused",
    maxRetries: 0,
    configuration: { baseURL: `${setup.modelUrl}/v1` },
  });
  const tools = await appTools(setup);
  const make: Make = (agent, routes, saver) =>
    build(agent, {
      name: agent.name,
      model,
      systemPrompt: agent.instruction,
      tools: [...tools.filter(({ name }) => agent.tools.some((t) => t.name === name)), ...routes],
      ...(saver && { checkpointer: saver }),
    }) as Team;
  return setup.shape === "handoff"
    ? withHandOffs(setup.app, make, checkpointer)
    : withSubagents(setup.app.root, make, checkpointer);
}

function withSubagents(agent: Agent, make: Make, checkpointer?: BaseCheckpointSaver): Team {
  const routes = agent.delegates.map((delegate) => {
    const { name, description } = delegate;
    const subagent = withSubagents(delegate, make);
    return tool(
      async ({ request }) => {
        const result = await subagent.invoke({ messages: [{ role: "user", content: request }] });
        return result.messages.at(-1)?.text ?? "";
      },
      { name: `ask_${name}`, description, schema: z.object({ request: z.string() }) },
    );
  });
  return make(agent, routes, checkpointer);
}

function withHandOffs(app: App, make: Make, checkpointer: BaseCheckpointSaver): Team {
  const State = new StateSchema({ messages: MessagesValue, activeAgent: z.string().optional() });
  const graph = new StateGraph(State);
  for (const agent of app.agents) {
    const above = app.agents.filter((other) => other.delegates.includes(agent));
    const neighbours = [...agent.delegates, ...above];
    const member = make(agent, neighbours.map(transferTo));
    const ends = neighbours.map(({ name }) => name);
    graph.addNode(agent.name, ({ messages }) => member.invoke({ messages }), { ends });
  }
  graph.addConditionalEdges(START, (state) => state.activeAgent ?? app.root.name);
  return graph.compile({ checkpointer }) as unknown as Team;
}

function transferTo({ name, description }: Agent): StructuredToolInterface {
  return tool(
    (_, { state, toolCallId }: ToolRuntime<{ messages: BaseMessage[] }>) => {
      const call = state.messages.findLast((message) => AIMessage.isInstance(message));
      const result = new ToolMessage({ content: `Over to ${name}.`, tool_call_id: toolCallId });
      const update = { activeAgent: name, messages: [call, result] };
      return new Command({ goto: name, update, graph: Command.PARENT });
    },
    { name: `transfer_to_${name}`, description, schema: z.object({}) },
  );
}
