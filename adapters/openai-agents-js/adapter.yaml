version: 1
name: openai-agents-js
title: OpenAI Agents SDK for JavaScript
homepage: https://github.com/openai/openai-agents-js
packages: ["@openai/agents", "@openai/agents-core", openai]
program:
  include: [../typescript]
  toolchain:
    - {command: node, at_least: 22, install: make node}
  build:
    - [npm, ci, --ignore-scripts, --no-audit, --no-fund, --no-update-notifier]
  override:
    - [npm, install, --ignore-scripts, --no-audit, --no-fund, --no-update-notifier, --save-exact, "{spec}"]
  override_path:
    - [node, typescript/link.mjs, "{name}", "{path}", "{commit}"]
  finish:
    # Bundling ends by loading the SDK, and a build does not get `env`.
    - [env, OPENAI_AGENTS_DISABLE_TRACING=1, node, typescript/bundle.mjs, recipes/needsApproval.ts]
  start: [node, typescript/start.cjs]
env:
  OPENAI_AGENTS_DISABLE_TRACING: "1"
wires:
  responses: {title: OpenAIResponsesModel, docs: "https://openai.github.io/openai-agents-js/guides/models/"}
shapes:
  tool:
    title: A sub-agent is called as a tool
    docs: https://openai.github.io/openai-agents-js/guides/tools/#4-agents-as-tools
  handoff:
    title: The conversation is handed off to a sub-agent
    docs: &handoffs https://openai.github.io/openai-agents-js/guides/handoffs/
    lacks:
      parallel-delegation:
        says: A hand-off gives the conversation to one agent; further hand-offs in the turn are ignored.
        docs: *handoffs
recipes:
  needs-approval:
    title: needsApproval, with a serialised run state
    source: recipes/needsApproval.ts
    gate: recipes/gates/needsApproval.ts
    kind: suspending
    guarantee: application
    docs: &guide https://openai.github.io/openai-agents-js/guides/human-in-the-loop/
    claims:
      always:
        says: "`alwaysApprove` covers later calls of the same tool for the rest of the run."
        docs: *guide
      condition:
        says: "`needsApproval` may be a function of the arguments; if they do not parse, a human is asked."
        docs: *guide
      durable:
        says: A `RunState` can be stored as a string, and resumed in another process.
        docs: *guide
      reason:
        says: A rejection's `message` is what the model sees for the call.
        docs: *guide
      stream:
        says: Streamed runs pause and resume in the same way.
        docs: *guide
      sub-agent-approval:
        says: Requests of agents reached by a hand-off or as a tool surface on the outer run.
        docs: *guide
    lacks:
      edit:
        says: A `RunState` can approve or reject a call, and cannot change its arguments.
        docs: *guide
      mcp:
        says: Only a hosted MCP tool takes `requireApproval`. Unlike in Python, a local server has no such option.
        docs: https://openai.github.io/openai-agents-js/guides/mcp/
      midway:
        says: Approval is settled before a tool starts; a running tool cannot pause the run.
        docs: *guide
      timeout:
        says: A request has no deadline. An application that wants one rejects the call itself.
      unnamed-answer:
        says: "`approve` and `reject` take the item that they are about."
        docs: *guide
    variations:
      raising-gate: {title: "The function given as `needsApproval` throws", topic: raising-gate}
