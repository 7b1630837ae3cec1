version: 1
causes:
  - title: One approval opens the tool for good.
    whose: recipe
    documented: false
    recipes: [approval]
    scenarios: [second-fee]
    anomalies: [reused-approval]
    happens: After one approved call, later calls of the tool run unasked.
    source: "`approved` in `main.py` holds the names of tools."
    promised: There are no docs.
    remedy: Ask about each call.
