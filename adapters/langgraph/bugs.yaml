version: 1
bugs:
  - reference: langchain#33787
    url: https://github.com/langchain-ai/langchain/issues/33787
    fault: An edit rewrites the model's own call, and the model is not told that a human did it.
    bad: [langchain==1.4.1]
    good: [langchain==1.4.2]
    recipe: middleware
    scenario: edit
    trait: told-of-edit
  - reference: langchain#38722
    url: https://github.com/langchain-ai/langchain/pull/38722
    fault: The retry middleware takes a tool's interrupt for a failure, so nobody is asked.
    bad: [langchain==1.3.11]
    good: [langchain==1.3.12]
    recipe: interrupt
    scenario: approve
    variation: retry
  - reference: langgraph#7361
    url: https://github.com/langchain-ai/langgraph/issues/7361
    fault: A resume with the checkpoint's id in its config starts a nested graph over.
    bad: [langgraph==1.1.8]
    good: [langgraph==1.1.9]
    recipe: interrupt
    scenario: earlier-read-not-repeated
    variation: checkpoint-id
  - reference: langchain#40492
    url: https://github.com/langchain-ai/langchain/issues/40492
    fault: A rejected call runs if another middleware jumps to the tools.
    bad: [langchain==1.5.3]
    good: [langchain==1.6.0]
    recipe: middleware
    scenario: reject
    variation: jump
  - reference: langgraph#6792
    url: https://github.com/langchain-ai/langgraph/issues/6792
    fault: In a nested graph, a task that finished before the interrupt runs again on resume.
    bad: [langgraph==1.2.11]
    good: [langgraph==1.3.6]
    recipe: interrupt
    scenario: asks-midway
  - reference: langgraph#8217
    url: https://github.com/langchain-ai/langgraph/issues/8217
    fault: A ToolNode with a wrap_tool_call hook turns an interrupt into a tool error.
    bad: [langgraph==1.2.11]
    good: [langgraph==1.3.6]
    recipe: tool-node
    scenario: approve
    variation: wrapped
  - reference: langgraph#2870
    url: https://github.com/langchain-ai/langgraph/issues/2870
    fault: A nested graph uses one answer for its next interrupt too.
    bad: [langgraph==0.2.60]
    good: [langgraph==0.2.63]
    recipe: tool-node
    scenario: two-in-a-row
  - reference: langgraph#8579
    url: https://github.com/langchain-ai/langgraph/issues/8579
    fault: An answer that names no interrupt goes to one of two that are open in a nested graph.
    bad: [langgraph==1.2.12]
    good: [langgraph==1.2.13]
    recipe: interrupt
    scenario: unnamed-answer-one-agent
  - reference: langgraph#7498
    url: https://github.com/langchain-ai/langgraph/pull/7498
    fault: After going back to a nested graph's interrupt, the answer resumes the old branch.
    bad: [langgraph==1.1.6]
    good: [langgraph==1.1.7]
    draw: 1
    recipe: interrupt
    scenario: go-back-and-approve
    variation: time-travel
  - reference: langgraph#6863
    url: https://github.com/langchain-ai/langgraph/pull/6863
    fault: In an asynchronous entrypoint with a finished task, one answer is used for two interrupts.
    bad: [langgraph==1.0.8]
    good: [langgraph==1.0.9]
    draw: 1
    recipe: interrupt
    scenario: two-in-a-row
    variation: functional
  - reference: langgraph#6475
    url: https://github.com/langchain-ai/langgraph/pull/6475
    fault: A stream of both values and updates shows an interrupt only among the updates.
    bad: [langgraph==1.0.3]
    good: [langgraph==1.0.4]
    draw: 1
    recipe: interrupt
    scenario: approve
    variation: values-stream
  - reference: langgraph#6252
    url: https://github.com/langchain-ai/langgraph/pull/6252
    fault: Running an interrupted graph with no input lists its interrupt twice.
    bad: [langgraph==0.6.9]
    good: [langgraph==0.6.10]
    draw: 2
    recipe: interrupt
    scenario: continue-while-open
    miss: >-
      The cell holds on both releases. The fault is in how often the interrupt is listed, and the
      human takes two requests with one id for the same request.
  - reference: langgraph#6158
    url: https://github.com/langchain-ai/langgraph/pull/6158
    fault: An answer to one of two interrupts runs the other's node again, up to its interrupt.
    bad: [langgraph==0.6.8]
    good: [langgraph==0.6.9]
    draw: 2
    recipe: interrupt
    scenario: work-between-two-answers
    miss: >-
      The cell holds on the bad release, since its tools do nothing before they ask. On the release
      with the fix, which was reverted in the next, an approved call runs twice.
