// Gives each request one answer and one run, whatever copy of the chat comes back. Every instance
// needs the same ANSWERS_FOLDER. A table with a unique key does as well. Tools must not stream.
import { createHash, randomUUID } from "node:crypto";
import * as fs from "node:fs";
import { isToolUIPart, type ModelMessage, type Tool, type ToolSet, type UIMessage } from "ai";

const failed = (errorText: string) => ({ state: "output-error", errorText });
const hash = (id: string) => createHash("sha256").update(id).digest("hex");
const file = (id: string) => `${process.env.ANSWERS_FOLDER}/${hash(id)}`;
const read = (id: string) => fs.existsSync(file(id)) && JSON.parse(`${fs.readFileSync(file(id))}`);
/** A link fails if the request has an outcome already, so only the first of two racers gets on. */
function write(id: string, outcome: object, place = fs.linkSync) {
  const draft = file(randomUUID());
  fs.writeFileSync(draft, JSON.stringify(outcome), { flush: true });
  place(draft, file(id));
  fs.rmSync(draft, { force: true });
}

type Part = { type: string; toolCallId?: string; approvalId?: string; approved?: boolean };
const parts = ({ content }: ModelMessage): Part[] => (Array.isArray(content) ? content : []);

/** A run that was cut short is repeated only if its tool has `metadata: { idempotent: true }`. */
export function recorded(tools: ToolSet = {}): ToolSet {
  const once = ({ execute, metadata }: Tool): Tool["execute"] =>
    execute &&
    (async (input, call) => {
      const own = call.messages.flatMap(parts).filter((p) => p.toolCallId === call.toolCallId);
      const answers = call.messages.slice(-1).flatMap(parts);
      const ids = answers.flatMap((p) => (p.approved && p.approvalId) || []);
      const used = ids.filter((id) => own.some((p) => p.approvalId === id));
      const begun = { ...failed("It began; its outcome is unknown."), again: metadata?.idempotent };
      for (const id of used) if (!(begun.again && read(id).again)) write(id, begun);
      let outcome: object = failed("The tool failed.");
      try {
        const output = await execute(input, call);
        outcome = { state: "output-available", output: output ?? null };
        return output;
      } finally {
        for (const id of used) write(id, outcome, fs.renameSync);
      }
    });
  const wrapped = Object.entries(tools).map(([name, t]) => [name, { ...t, execute: once(t) }]);
  return Object.fromEntries(wrapped);
}

/** Records rejections, and puts each known outcome in place of what the client says of it. */
export function settle(messages: UIMessage[]) {
  const tools = messages.flatMap((message) => message.parts).filter(isToolUIPart);
  const open = tools.filter((part) => part.state.startsWith("approval-"));
  const answered = () => open.some((part) => part.state === "approval-responded");
  const isAnswer = messages.at(-1)?.role === "assistant" && answered();
  for (const part of open) {
    const { id = "", approved, reason = "" } = part.approval ?? {};
    const { again, ...known } = read(id) || {};
    if (known.state && !(again && approved)) Object.assign(part, known, { approval: undefined });
    else if (approved === false) write(id, failed(`Rejected. ${reason}`));
  }
  if (isAnswer && !answered()) throw new Error("This request has been answered already.");
}
