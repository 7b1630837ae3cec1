version: 1
name: langchain-js
title: LangChain.js
homepage: https://github.com/langchain-ai/langchainjs
packages:
  - langchain
  - "@langchain/langgraph"
  - "@langchain/core"
  - "@langchain/langgraph-checkpoint"
  - "@langchain/langgraph-checkpoint-sqlite"
  - "@langchain/mcp-adapters"
  - "@langchain/openai"
program:
  include: [../typescript]
  toolchain:
    - {command: node, install: apt install nodejs}
    - {command: npm, install: apt install npm}
    - {command: g++, install: apt install g++}
    - {command: make, install: apt install make}
  build:
    - [npm, ci, --ignore-scripts]
  override:
    - [npm, install, --ignore-scripts, --save-exact, --legacy-peer-deps, "{spec}"]
  override_path:
    - [node, typescript/link.mjs, "{name}", "{path}", "{commit}"]
  finish:
    - [node, build-sqlite.mjs]
    - [node, typescript/bundle.mjs, recipes/middleware.ts]
  start: [node, typescript/start.cjs]
env:
  LANGSMITH_TRACING: "false"
  LANGCHAIN_TRACING_V2: "false"
wires:
  chat: {title: ChatOpenAI}
shapes:
  tool:
    title: A sub-agent is called as a tool
    docs: https://docs.langchain.com/oss/javascript/langchain/multi-agent/subagents
  handoff:
    title: Agents are nodes that hand the conversation to each other
    docs: https://docs.langchain.com/oss/javascript/langchain/multi-agent/handoffs
    lacks:
      parallel-delegation:
        says: A hand-off makes one other agent the active one.
recipes:
  middleware:
    title: createAgent with humanInTheLoopMiddleware
    source: recipes/middleware.ts
    gate: recipes/gates/middleware.ts
    kind: suspending
    since: {langchain: 1.2.11}  # The first beside a LangGraph that has `MessagesValue`.
    guarantee: framework
    docs: &middleware https://reference.langchain.com/javascript/langchain/browser/humanInTheLoopMiddleware
    claims:
      durable:
        says: The checkpointer saves the graph's state at an interrupt, and the same thread id resumes it.
        docs: *middleware
      edit:
        says: An edit decision runs the call with changed arguments.
        docs: *middleware
      reason:
        says: A rejection's message goes to the model.
        docs: *middleware
    lacks:
      always:
        says: An answer is for one interrupt. There is no standing approval.
      midway:
        says: The middleware asks before a tool starts. A tool that asks halfway calls interrupt() itself.
        docs: *middleware
      timeout:
        says: An interrupt waits indefinitely.
    variations:
      per-call:
        title: 'One interrupt for each call, with interruptMode: "per_call"'
        since: {langchain: 1.5.18}
      raising-gate: {title: "The middleware's `when` throws", topic: raising-gate}
