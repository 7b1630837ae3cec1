/** A blocking recipe that leaves running what the user's message names. */

import { BlockingRecipe, type Recipe, type Setup } from "hitlbench-shim";

class LateWork extends BlockingRecipe {
  constructor(private readonly setup: Setup) {
    super();
  }

  protected override async run(_thread: string, text: string): Promise<string> {
    const call = () => this.setup.world.call("send_email", {});
    const timeOut = text === "time-out" ? setTimeout(() => {}, 3_600_000) : undefined;
    const { kind } = await this.ask({ id: "1", tool: "send_email", args: {} });
    clearTimeout(timeOut);
    if (kind === "approve") await call();
    if (text === "late call") setTimeout(call, 200);
    if (text === "endless") setInterval(() => {}, 1000);
    return "";
  }
}

export function build(setup: Setup): Recipe {
  setInterval(() => {}, 1000); // Began with the recipe, so it is not left by a command.
  return new LateWork(setup);
}
