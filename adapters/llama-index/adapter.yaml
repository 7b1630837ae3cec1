version: 1
name: llama-index
title: LlamaIndex
role: further
homepage: https://developers.llamaindex.ai/python/framework/
packages: [llama-index-core, llama-index-workflows, llama-index-llms-openai]
python:
  requirements: requirements.txt
wires:
  chat: {title: OpenAI}
shapes:
  handoff:
    title: The FunctionAgents of an AgentWorkflow hand off to each other
    docs: https://developers.llamaindex.ai/python/framework/understanding/agent/multi_agent/
    lacks:
      parallel-delegation:
        says: One agent has the conversation at a time.
recipes:
  wait-for-event:
    title: wait_for_event in the tool, with a serialised Context
    source: llama_index_recipes/wait_for_event.py
    gate: llama_index_recipes/gates/wait_for_event.py
    kind: suspending
    since: {llama-index-workflows: 2.12.0}  # The first that tells when a run is idle.
    guarantee: application
    docs: &guide https://developers.llamaindex.ai/python/framework/understanding/agent/human_in_the_loop/
    streams: [false]
    variations:
      user-name:
        title: An answer carries only the approver's name, as in the tutorial, and not its question
        docs: *guide
      shared-tool-name:
        title: The agents' tools have one name
        topic: shared-tool-name
        source: llama_index_recipes/variations/shared_tool_name.py
      raising-gate:
        title: The tool's condition raises
        topic: raising-gate
        source: llama_index_recipes/variations/raising_gate.py
    claims:
      continue:
        says: A run goes on from the `Context` that it is given.
      durable:
        says: A `Context` can be serialised while it waits, and restored later.
        docs: *guide
      midway:
        says: A tool can wait for an event at any point.
        docs: *guide
    lacks:
      always:
        says: An answer is for the waits that are open; nothing remembers it for later ones.
      edit: &yes-or-no
        says: The tool reads an answer as yes or no.
        docs: *guide
      mcp:
        says: The gate is in a tool's body, and that of an MCP tool is not the application's.
      reason: *yes-or-no
      timeout:
        says: The timer of a wait belongs to its run, and is not set again in a restored one.
