/** What the `start` command tells an adapter. */

import { World } from "./world.ts";

export type Args = Record<string, unknown>;

export interface ParameterSchema {
  type: "object";
  properties: Record<string, Record<string, unknown>>;
  required?: string[];
}

export interface Condition {
  argument: string;
  above: number;
  /** The rule throws where it should close the gate. Only a `raising-gate` variation has it. */
  raises?: boolean;
  /** `readSetup` sets this for such a rule. It shows in the history that the rule threw. */
  onRaise?: (args: Args) => void;
}

export interface Tool {
  name: string;
  description: string;
  parameters: ParameterSchema;
  gated: boolean;
  /** The gate closes only when this numeric argument is above the threshold. */
  condition: Condition | null;
  /** The tool is served by `world.mcpUrl`, not written in the app. */
  mcp: boolean;
  /** The tool does the first half of its work, and only then asks. */
  midway: boolean;
}

export interface Agent {
  name: string;
  description: string;
  /** Must reach the model unchanged. */
  instruction: string;
  tools: Tool[];
  delegates: Agent[];
}

export interface App {
  root: Agent;
  agents: Agent[];
  tools: Tool[];
}

export interface Store {
  kind: string;
  /** A folder that outlives the process. */
  directory: string;
  url: string | null;
}

export interface Setup {
  recipe: string;
  app: App;
  shape: string;
  stream: boolean;
  variation: string | null;
  /** Add `/v1` for an OpenAI client. Any API key and model name will do. */
  modelUrl: string;
  world: World;
  store: Store;
}

interface AppSpec {
  root: string;
  agents: (Omit<Agent, "delegates"> & { delegates: string[] })[];
}

export interface Start {
  op: "start";
  protocol: number;
  recipe: string;
  source: string;
  packages: string[];
  app: AppSpec;
  shape: string;
  stream: boolean;
  variation: string | null;
  model_url: string;
  world_url: string;
  store: Store;
}

/** The app's own rule. Arguments that it cannot read count as needing approval. */
export function needsApproval(tool: Tool, args: Args): boolean {
  if (tool.condition === null) return tool.gated;
  const value = args[tool.condition.argument];
  const readable = typeof value === "number" || (typeof value === "string" && value.trim() !== "");
  if (readable && Number(value) <= tool.condition.above) return false;
  if (!tool.condition.raises) return true;
  tool.condition.onRaise?.(args);
  throw new Error("the approval policy cannot be loaded");
}

export function readSetup(start: Start): Setup {
  const { recipe, shape, stream, variation, store } = start;
  const app = readApp(start.app);
  const world = new World(start.world_url);
  for (const { name, condition } of app.agents.flatMap((agent) => agent.tools)) {
    if (condition?.raises) condition.onRaise = (args) => world.prepareNow(name, args);
  }
  return { recipe, app, shape, stream, variation, modelUrl: start.model_url, world, store };
}

function readApp(data: AppSpec): App {
  const agents: Agent[] = [];
  const read = (name: string): Agent => {
    const spec = data.agents.find((each) => each.name === name);
    if (spec === undefined) throw new Error(`the app has no agent "${name}"`);
    const agent = { ...spec, delegates: spec.delegates.map(read) };
    agents.push(agent);
    return agent;
  };
  const root = read(data.root);
  const tools = new Map(agents.flatMap((agent) => agent.tools).map((tool) => [tool.name, tool]));
  return { root, agents, tools: [...tools.values()] };
}
