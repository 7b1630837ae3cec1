version: 1
bugs:
  - reference: sample#1
    url: https://example.com/sample/1
    fault: One approval opens the tool for good.
    bad: [sample==1.0]
    good: [sample==1.1]
    recipe: approval
    scenario: reused-id
    shape: flat
