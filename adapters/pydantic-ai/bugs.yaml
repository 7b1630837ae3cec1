version: 1
bugs:
  - reference: pydantic-ai#4831
    url: https://github.com/pydantic/pydantic-ai/pull/4831
    fault: A stored conversation that is sent to a Vercel AI client does not show its open requests.
    bad: [pydantic-ai-slim==1.85.0]
    good: [pydantic-ai-slim==1.85.1]
    draw: 1
    recipe: requires-approval
    scenario: list-pending
    variation: reloaded-chat
  - reference: pydantic-ai#3355
    url: https://github.com/pydantic/pydantic-ai/pull/3355
    fault: A run on a history that ends in an unapproved call takes that call for approved.
    bad: [pydantic-ai-slim==1.11.1]
    good: [pydantic-ai-slim==1.12.0]
    draw: 2
    recipe: requires-approval
    scenario: continue-while-open
