/**
 * The protocol and plumbing that TypeScript adapters share, imported as `hitlbench-shim`.
 *
 * A recipe's file exports `build(setup): Recipe`.
 */

export {
  type Agent,
  type App,
  type Args,
  needsApproval,
  readSetup,
  type Setup,
  type Tool,
} from "./app.ts";
export { BlockingRecipe } from "./blocking.ts";
export {
  type Decision,
  type Outcome,
  outcome,
  type Recipe,
  Refused,
  type Request,
  Unsupported,
} from "./recipe.ts";
export { currentThread, ToolFailed, type World } from "./world.ts";
