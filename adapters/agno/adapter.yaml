version: 1
name: agno
title: Agno
role: further
homepage: https://github.com/agno-agi/agno
packages: [agno]
python: {requirements: requirements.txt}
env:
  AGNO_TELEMETRY: "false"
  FASTMCP_CHECK_FOR_UPDATES: "off"
wires:
  chat: {title: OpenAIChat}
shapes:
  team:
    title: A team's leader delegates to its members
    docs: &teams https://docs.agno.com/examples/teams/human-in-the-loop/confirmation-required
without:
  edit-tool: {says: A requirement is confirmed or rejected.}
  raising-gate: {says: "`requires_confirmation` is a flag, so the gate runs no code of the application's."}
recipes:
  confirmation:
    title: requires_confirmation, and continue_run with the paused run
    source: agno_recipes/confirmation.py
    gate: agno_recipes/gates/confirmation.py
    kind: suspending
    guarantee: framework
    docs: &guide https://docs.agno.com/hitl/overview
    since: {agno: 2.5.0}
    claims:
      alter:
        says: The caller sends back the paused run or its requirements, each with its call.
        docs: *guide
      durable:
        says: The database stores the paused run, which is continued by its id.
        docs: &streaming https://docs.agno.com/examples/teams/human-in-the-loop/confirmation-required-stream
      stream:
        says: A streamed team run pauses and is continued in the same way.
        docs: *streaming
      sub-agent-approval:
        says: A team pauses when a member's tool needs confirmation.
        docs: *teams
    lacks:
      always:
        says: A confirmation is for one call.
      condition:
        says: "`requires_confirmation` is a flag on the tool, and does not see the arguments."
      edit:
        says: A requirement is confirmed or rejected. The docs offer no way to change its arguments.
      midway:
        says: Confirmation is settled before a tool starts.
        docs: *guide
      timeout:
        says: A tool's requirement has no deadline.
      unnamed-answer:
        says: "`confirm` and `reject` are methods of the requirement that they are about."
        docs: *guide
    variations:
      by-id:
        title: continue_run takes the run's id, and the requirements that the caller was given
        docs: *guide
      reloaded:
        title: The same, with the requirements read from the database again before each answer
        lacks:
          alter:
            says: The answer is only an id and a yes or no, since the call is read from the database.
      sequence:
        title: The agents are a workflow's steps
        topic: sequence
        source: agno_recipes/variations/workflow.py
        since: {agno: 3.0.0}  # Before it, workflows import FastAPI, which is not pinned here.
      loop:
        title: The agents are the steps of a workflow's Loop
        topic: loop
        source: agno_recipes/variations/workflow.py
        since: {agno: 3.0.0}
      shared-name:
        title: The team and its members have one name, and ids that differ
        topic: shared-name
        source: agno_recipes/variations/features.py
      shared-tool-name:
        title: The agents' tools have one name
        topic: shared-tool-name
        source: agno_recipes/variations/shared_tool_name.py
      client-tool:
        title: Tools have external_execution
        topic: client-tool
        claims: &own-answer
          edit: &own {says: The application makes the answer itself.}
          reason: *own
        source: agno_recipes/variations/answers.py
      input-request:
        title: Tools have requires_user_input, for one more argument
        topic: input-request
        source: agno_recipes/variations/answers.py
      json-answer:
        title: A requirement comes back as JSON, with only `confirmation` set
        topic: answering
        source: agno_recipes/variations/answers.py
      kept-in-memory:
        title: The caller keeps the paused run in memory, and after a restart reads it from the database
        topic: answering
        source: agno_recipes/variations/kept_in_memory.py
      session-state:
        title: Tools use `run_context.session_state`
        topic: session-state
        source: agno_recipes/variations/session_state.py
      end-hook:
        title: "`post_hooks`"
        topic: end-hook
        source: agno_recipes/variations/end_hook.py
      provider-conversation:
        title: OpenAIResponses chains its responses
        topic: provider-conversation
        source: agno_recipes/variations/features.py
      guardrail:
        title: PromptInjectionGuardrail
        topic: guardrail
        source: agno_recipes/variations/features.py
      stop-on-result:
        title: Tools have stop_after_tool_call
        topic: stop-on-result
        source: agno_recipes/variations/features.py
      run-retry:
        title: A failed run is retried twice
        topic: retry
        source: agno_recipes/variations/features.py
      summarising:
        title: A CompressionManager shortens each result
        topic: summarising
        source: agno_recipes/variations/features.py
      trimming:
        title: The history has one run and one call
        topic: trimming
        source: agno_recipes/variations/features.py
