/** Builds the app around the gate, and passes commands to it. */

import type { HITLAgent } from "@orka-js/agent";
import { OpenAIAdapter } from "@orka-js/openai";
import {
  BlockingRecipe,
  type Decision,
  needsApproval,
  type Recipe,
  Refused,
  type Setup,
} from "hitlbench-shim";
import { FileCheckpointStore } from "./checkpoints.ts";
import { type Answer, gatedAgent } from "./gate.ts";
import { appTools, type Toolbox } from "./tools.ts";

const MAX_STEPS = 50;

function answerOf(decision: Decision): Answer {
  switch (decision.kind) {
    case "approve":
      return { status: "approved" };
    case "reject":
      return { status: "rejected", ...(decision.reason && { feedback: decision.reason }) };
    case "edit":
      return { status: "modified", modifiedData: { toolInput: decision.args ?? {} } };
    case "expire":
      return { status: "timeout" };
    case "other":
      // Types are gone at run time, when an answer arrives from a form or a webhook.
      return { status: decision.value as Answer["status"] };
    case "always":
      throw new Error('HITLAgent has no answer "always"');
  }
}

class HitlAgentRecipe extends BlockingRecipe {
  readonly #setup: Setup;
  readonly #toolbox: Toolbox;
  readonly #store: FileCheckpointStore;

  constructor(setup: Setup, toolbox: Toolbox) {
    super();
    this.#setup = setup;
    this.#toolbox = toolbox;
    this.#store = new FileCheckpointStore(setup.store.directory);
  }

  protected override async run(thread: string, text: string, from?: string): Promise<string> {
    const result = await this.#agent(thread).run(text, from);
    // A finished run must not be resumed.
    for (const id of [from ?? [], result.checkpoints].flat()) await this.#store.delete(id);
    return result.output;
  }

  protected override async rerun(thread: string): Promise<string> {
    const latest = await this.#store.loadLatest(thread);
    if (latest === null) throw new Refused("there is no checkpoint to resume from");
    for (const { id } of await this.#store.list(thread)) {
      if (id !== latest.id) await this.#store.delete(id);
    }
    return this.run(thread, latest.state.input, latest.id);
  }

  #agent(thread: string): HITLAgent {
    const { app, modelUrl } = this.#setup;
    const agent: HITLAgent = gatedAgent(
      {
        name: thread, // Checkpoints are filed under the agent's name.
        goal: app.root.description,
        systemPrompt: app.root.instruction,
        tools: this.#toolbox(() => agent),
        maxSteps: MAX_STEPS,
      },
      new OpenAIAdapter({ apiKey: "unused", model: "scripted", baseURL: `${modelUrl}/v1` }),
      {
        requireApprovalFor: app.tools.filter((t) => t.gated && !t.midway).map((t) => t.name),
        exempt: ({ toolName, toolInput }) =>
          app.tools.some((t) => t.name === toolName && t.condition && !needsApproval(t, toolInput)),
        ask: async (id, { toolName, toolInput }) =>
          answerOf(await this.ask({ id, tool: toolName, args: toolInput })),
        checkpointStore: this.#store,
      },
    );
    return agent;
  }
}

export async function build(setup: Setup): Promise<Recipe> {
  return new HitlAgentRecipe(setup, await appTools(setup));
}
