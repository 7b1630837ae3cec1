version: 1
name: raw
title: The protocol without the shim
program:
  include: [../tiny]
  start: [python3, main.py]
shapes:
  flat: {title: One agent holds every tool}
recipes:
  approval:
    title: One approval opens a tool for good
    source: main.py
    kind: suspending
    guarantee: framework
    lacks:
      always: {says: An approval is for one call.}
      cancel: {says: A run cannot be cancelled.}
      continue: {says: A run is kept in memory.}
      durable: {says: A run is kept in memory.}
      edit: {says: An answer is yes or no.}
      mcp: {says: Tools are functions.}
      midway: {says: A tool cannot ask once it has begun.}
      stream: {says: The client does not stream.}
      timeout: {says: A request does not expire.}
