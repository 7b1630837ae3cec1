version: 1
name: gates
title: Variants of the reference gate
python: {}
shapes:
  tool: {title: A sub-agent is called as a tool}
x-recipe: &recipe {title: A variant, source: variants.py, kind: suspending, guarantee: application}
recipes:
  timer: *recipe
  task: *recipe
  thread: *recipe
  queue: *recipe
  thread-queue: *recipe
  poller: *recipe
  slow-timer: *recipe
  idle-pool: *recipe
  batched: *recipe
  unstreamed: *recipe
  no-recovery: *recipe
  stops-early: *recipe
