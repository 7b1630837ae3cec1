version: 1
name: tables
title: A gate on SQLite tables
python: {}
shapes:
  as-tool: {title: Each sub-agent is a tool of its parent}
recipes:
  gate:
    title: Every change of a call's state is a compare-and-swap
    source: table_gate/gate.py
    kind: suspending
    guarantee: framework
    lacks:
      unnamed-answer: {says: An answer names its request.}
