version: 1
name: eino
title: Eino
homepage: https://github.com/cloudwego/eino
packages:
  - github.com/cloudwego/eino
  - github.com/cloudwego/eino-ext/components/model/openai
program:
  toolchain:
    - {command: go, install: "sudo apt-get install golang-go (on macOS: brew install go)"}
  override:
    # Go spells a release with a leading v, and "latest" without.
    - [sh, -c, 'case "$2" in [0-9]*) go get "$1@v$2" ;; *) go get "$1@$2" ;; esac', sh, "{name}", "{version}"]
  override_path:
    - [go, mod, edit, "-replace={name}={path}"]
  finish:
    - [go, build, -mod=mod, -trimpath, -buildvcs=false, -o, adapter, .]
  start: [./adapter]
wires:
  chat: {title: a Chat Completions client}
shapes:
  tool:
    title: A sub-agent is called as a tool (NewAgentTool)
    docs: &collaboration https://www.cloudwego.io/docs/eino/core_modules/eino_adk/agent_collaboration/
  deep:
    title: A DeepAgent starts a sub-agent with its task tool
    docs: &guide https://www.cloudwego.io/docs/eino/core_modules/eino_adk/agent_hitl/
  supervisor:
    title: The prebuilt supervisor transfers, and the sub-agent always transfers back
    docs: *guide
    lacks: &one-at-a-time
      parallel-delegation:
        says: A transfer ends the agent's run, and goes to one agent.
        docs: *collaboration
  transfer:
    title: Agents hand the task to each other (SetSubAgents)
    docs: *collaboration
    lacks: *one-at-a-time
recipes:
  approvable-tool:
    title: A wrapper interrupts the tool, and the resume names the interrupt
    source: glue/gates.go
    gate: recipes/approvable_tool.go
    kind: suspending
    guarantee: application
    since: &since {github.com/cloudwego/eino: 0.9.0}  # The first with adk.WithCancel.
    docs: *guide
    claims: &claims
      durable:
        says: With the same checkpoint id and a shared store, another instance can resume the run.
        docs: *guide
      sub-agent-approval:
        says: An interrupt is routed through agents and tools nested to any depth.
        docs: *guide
    lacks: &yes-or-no
      <<: &lacks
        always: {says: Resume data answers one interrupt.}
        continue:
          says: A runner saves a checkpoint only at an interrupt. After a crash or a failure, Runner.Resume goes back to the last one and asks again.
          docs: *guide
        timeout: {says: An interrupt does not expire.}
        unnamed-answer:
          says: Resume data is keyed by an interrupt's id. Runner.Resume names none, and carries no answer.
          docs: *guide
      edit:
        says: The answer is a yes or a no. The recipe review-and-edit takes new arguments.
        docs: *guide
    variations: &variations
      raising-gate: {title: The wrapper's rule panics, topic: raising-gate}
  answer-once:
    title: The approvable tool, made to run only on a yes and to take one answer
    source: glue/gates.go
    gate: recipes/answer_once.go
    kind: suspending
    guarantee: application
    since: *since
    hardens: approvable-tool
    claims: *claims
    lacks: *yes-or-no
    variations: *variations
  review-and-edit:
    title: A wrapper interrupts the tool, and lets the human change its arguments
    source: glue/gates.go
    gate: recipes/review_and_edit.go
    kind: suspending
    guarantee: application
    since: *since
    docs: *guide
    claims:
      <<: *claims
      edit: {says: A human can edit a call's arguments before it runs., docs: *guide}
    lacks: *lacks
    variations: *variations
