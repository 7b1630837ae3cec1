version: 1
name: orka
title: Orka.JS
homepage: https://github.com/orka-ai/orkajs
packages: ["@orka-js/agent", "@orka-js/core", "@orka-js/mcp", "@orka-js/openai"]
program:
  include: [../typescript]
  toolchain:
    - {command: node, install: apt install nodejs}
    - {command: npm, install: apt install npm}
  # Orka's packages are optional, so that this step passes where the registry does not serve them.
  # The last step then stops unless --with has named a build of each.
  build:
    - [npm, install, --ignore-scripts, --no-package-lock]
  override:
    - [npm, install, --ignore-scripts, --no-package-lock, --save-exact, --save-prod, "{spec}"]
  override_path:
    - [node, typescript/link.mjs, "{name}", "{path}", "{commit}"]
  finish:
    - [node, typescript/bundle.mjs, recipes/hitl-agent.ts]
  start: [node, typescript/start.cjs]
shapes:
  flat:
    title: One agent holds every tool
recipes:
  hitl-agent:
    title: HITLAgent with requireApprovalFor
    source: recipes/hitl-agent.ts
    gate: recipes/gate.ts
    kind: blocking
    guarantee: framework
    docs: &example https://github.com/orka-ai/orkajs/blob/f40cac72b9ebd3b8e89c857b2a7441297af75749/examples/hitl-agent.ts
    claims:
      continue:
        says: A run can resume from a checkpoint, and CheckpointStore is an interface for Redis or PostgreSQL.
        docs: &changelog https://github.com/orka-ai/orkajs/blob/f40cac72b9ebd3b8e89c857b2a7441297af75749/CHANGELOG.md
      edit:
        says: The answer "modified" runs the call with other input.
        docs: *example
      reason:
        says: A rejection carries feedback.
        docs: *example
      timeout:
        says: A request has a time limit, and "timeout" is one of the four answers.
        docs: *changelog
    lacks:
      always:
        says: An answer is for one request. autoApproveTools is part of the agent's configuration.
      call-ids:
        says: A ReAct step is text, and its action has no id.
      cancel:
        says: HITLAgent.run takes no abort signal.
      durable:
        says: A request waits in the onInterrupt callback, and dies with the process. A run resumed from a checkpoint asks the model and the human again.
      parallel-calls:
        says: A ReAct step has one action.
      stream:
        says: HITLAgent does not stream.
      unnamed-answer:
        says: An answer is the return value of one request's callback.
    variations:
      raising-gate: {title: "The rule throws in `onInterrupt`", topic: raising-gate}
