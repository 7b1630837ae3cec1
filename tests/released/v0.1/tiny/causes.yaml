version: 1
causes:
  - title: A new message leaves the waiting call without a result.
    whose: framework          # or recipe
    documented: false         # true if the framework's docs say that it behaves so
    recipes: [approval]
    scenarios: [new-message-while-open]
    anomalies: [broken-transcript]
    happens: The user's message comes between a call and its result.
    source: "`Session.run` in tinyagent.py appends the message without looking at `waiting`."
    promised: The docs are silent.
    remedy: Reject the open requests before a new message is added.
