version: 1
name: mastra
title: Mastra
homepage: https://github.com/mastra-ai/mastra
packages: ["@mastra/core", "@mastra/libsql", "@mastra/memory", "@mastra/mcp"]
program:
  include: [../typescript]
  toolchain:
    - {command: node, at_least: 22, install: make node}
  build:
    - [npm, ci, --ignore-scripts, --no-audit, --no-fund, --no-update-notifier]
  override:
    # The packages are each other's peers, and are replaced one at a time.
    - [npm, install, --ignore-scripts, --no-audit, --no-fund, --no-update-notifier, --save-exact, --legacy-peer-deps, "{spec}"]
  override_path:
    - [node, typescript/link.mjs, "{name}", "{path}", "{commit}"]
  finish:
    # Bundling ends by loading Mastra, and a build does not get `env`.
    - [env, MASTRA_TELEMETRY_DISABLED=1, MASTRA_OFFLINE=1, node, typescript/bundle.mjs, recipes/requireApproval.ts]
  start: [node, typescript/start.cjs]
env:
  MASTRA_TELEMETRY_DISABLED: "1"
  MASTRA_OFFLINE: "1"  # Its list of providers is never refreshed.
wires:
  chat: {title: The model router with a URL, docs: "https://mastra.ai/models"}
shapes:
  tool:
    title: A supervisor calls its sub-agents as tools
    docs: https://mastra.ai/docs/subagents
recipes:
  require-approval:
    title: requireApproval on a tool, and suspend() in one that asks halfway
    source: recipes/requireApproval.ts
    gate: recipes/gates/requireApproval.ts
    kind: suspending
    guarantee: framework
    streams: [false]
    since: {"@mastra/core": 1.48.0}  # The first with `listSuspendedRuns`.
    docs: &guide https://mastra.ai/docs/agents/human-in-the-loop
    claims:
      condition:
        says: A tool's `requireApproval` may be a function of its arguments.
        docs: *guide
      durable:
        says: With a storage provider, a suspended run can be found and answered after a restart.
        docs: *guide
      mcp:
        says: An MCP server's definition takes `requireToolApproval`.
        docs: https://mastra.ai/reference/tools/mcp-client
      midway:
        says: A tool can pause while it runs by calling `suspend()`.
        docs: *guide
      pending:
        says: "`listSuspendedRuns` reads a thread's suspended calls from storage."
        docs: https://mastra.ai/reference/agents/listSuspendedRuns
      reason:
        says: A decline's `reason` goes to the model in place of the tool's result.
        docs: *guide
      sub-agent-approval:
        says: A sub-agent's request surfaces at the supervisor, through any number of levels.
        docs: *guide
    lacks:
      always:
        says: An approval is for one call.
      continue:
        says: >-
          `recoverResume` takes over a dead process's run only after 60 seconds, which is longer than a
          cell waits, and its docs say that the call then runs again. A failed run cannot be continued.
        docs: *guide
      edit:
        says: A call is approved or declined with the arguments that the model gave.
        docs: *guide
      timeout:
        says: A suspended run has no deadline.
    variations:
      raising-gate: {title: "The function given as `requireApproval` throws", topic: raising-gate}
