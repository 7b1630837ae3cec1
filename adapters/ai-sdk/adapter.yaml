version: 1
name: ai-sdk
title: AI SDK
homepage: https://github.com/vercel/ai
packages: [ai, "@ai-sdk/openai", "@ai-sdk/mcp"]
python: {}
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
    - - node_modules/.bin/esbuild
      - recipes/server.ts
      - --bundle
      - --platform=node
      - --keep-names
      - --alias:hitlbench-shim=./typescript/shim/index.ts
      - --outfile=dist/server.cjs
    # Node writes its compile cache when it exits, which a cell's server never gets to do.
    - [env, NODE_COMPILE_CACHE=dist/compiled, node, dist/server.cjs]
env:
  NODE_COMPILE_CACHE: dist/compiled
  TOOL_APPROVAL_SECRET: the-same-for-every-worker-and-no-secret
wires:
  chat: {title: openai.chat}
shapes:
  flat:
    title: One agent holds every tool, since a sub-agent's tools cannot ask for approval
    docs: https://ai-sdk.dev/docs/agents/subagents#no-tool-approvals-in-subagents
recipes:
  needs-approval:
    title: toolApproval on the route behind useChat
    source: ai_sdk_recipes/served.py
    gate: recipes/gates/needsApproval.ts
    kind: suspending
    guarantee: application
    streams: [false]
    since: &since {ai: 7.0.0}  # Earlier releases ignore `toolApproval`, and so would ask nobody.
    docs: &approvals https://ai-sdk.dev/docs/agents/tool-approvals
    claims: &claims
      alter:
        says: The server rebuilds the chat from the messages that the client sends.
        docs: &trust https://ai-sdk.dev/docs/agents/tool-approvals#trust-model
      condition:
        says: A tool's approval function sees the parsed input.
        docs: *approvals
      continue:
        says: "`sendMessage()` with no message submits the chat again."
        docs: &use-chat https://ai-sdk.dev/docs/reference/ai-sdk-ui/use-chat
      durable:
        says: The client sends the whole chat each turn, and the server keeps nothing.
        docs: *trust
      reason:
        says: A denial's reason is in the result that the model sees.
        docs: https://ai-sdk.dev/docs/ai-sdk-ui/chatbot-tool-usage#tool-execution-approval
      reconnect:
        says: This app has no route for `resumeStream()`, so the client sends its POST again.
        docs: https://ai-sdk.dev/docs/ai-sdk-ui/chatbot-resume-streams
    lacks: &lacks
      always:
        says: A response is for one request.
      cancel:
        says: The server keeps no run to cancel, and `stop()` only hangs up on a stream.
        docs: *use-chat
      edit:
        says: "`addToolApprovalResponse` takes an id, a yes or no, and a reason."
        docs: *use-chat
      midway:
        says: Approval is settled before a tool starts.
        docs: *approvals
      pending:
        says: The route has no call that lists requests. Only the client's chat has them.
        docs: *trust
      timeout:
        says: A request has no deadline.
      unnamed-answer:
        says: "`addToolApprovalResponse` needs the request's id."
        docs: *use-chat
    variations: &variations
      raising-gate: {title: A tool's approval function throws, topic: raising-gate}
  signed:
    title: The same, with experimental_toolApprovalSecret
    source: ai_sdk_recipes/served.py
    gate: recipes/gates/signed.ts
    kind: suspending
    guarantee: application
    streams: [false]
    since: *since
    docs: https://ai-sdk.dev/docs/agents/tool-approvals#security-considerations
    claims: *claims
    lacks: *lacks
    variations: *variations
  hardened:
    title: Signed approvals, and the server's own record of each answer
    source: ai_sdk_recipes/served.py
    gate: recipes/gates/hardened.ts
    kind: suspending
    guarantee: application
    streams: [false]
    since: *since
    hardens: signed
    claims: *claims
    lacks: *lacks
    variations: *variations
