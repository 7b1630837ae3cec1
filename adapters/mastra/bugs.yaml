version: 1
bugs:
  - reference: mastra#20470
    url: https://github.com/mastra-ai/mastra/issues/20470
    fault: A declined call runs if the rule that gated it is no longer in force when the run resumes.
    bad: &july-30 ["@mastra/core==1.55.0", "@mastra/libsql==1.18.0", "@mastra/memory==1.24.0", "@mastra/mcp==1.15.0"]
    good: ["@mastra/core==1.57.0", "@mastra/libsql==1.19.0", "@mastra/memory==1.26.0", "@mastra/mcp==1.15.1"]
    recipe: require-approval
    scenario: gate-removed-while-paused
  - reference: mastra#19633
    url: https://github.com/mastra-ai/mastra/issues/19633
    fault: An answer goes to whichever call is suspended, whatever `toolCallId` it names.
    bad: ["@mastra/core==1.50.1", "@mastra/libsql==1.15.1", "@mastra/memory==1.22.2", "@mastra/mcp==1.13.1"]
    good: *july-30
    recipe: require-approval
    scenario: late-second-click
    miss: >-
      Both releases run the wrong call. The fix checks the id, but the scenario's calls are a
      sub-agent's, and all requests of one delegation have the same id, as they still do.
