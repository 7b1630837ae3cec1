version: 1
bugs:
  - reference: pydantic-ai#6922
    url: https://github.com/pydantic/pydantic-ai/issues/6922
    fault: Over the Vercel AI protocol, `1` or `"true"` in place of a boolean approves a call.
    bad: [pydantic-ai-slim==2.23.0]
    good: [pydantic-ai-slim==2.24.0]
    draw: 1
    recipe: ag-ui
    scenario: answers-the-number-one
    variation: vercel-ai
  - reference: pydantic-ai#6858
    url: https://github.com/pydantic/pydantic-ai/pull/6858
    fault: Over AG-UI, an edit whose arguments are no object approves the original call.
    bad: [pydantic-ai-slim==2.21.0]
    good: [pydantic-ai-slim==2.22.0]
    draw: 1
    recipe: ag-ui
    scenario: answers-the-string-no
    variation: malformed-edit
  - reference: pydantic-ai#4388
    url: https://github.com/pydantic/pydantic-ai/pull/4388
    fault: A Vercel AI chat whose parts are in one of the approval states is refused as invalid.
    bad: [pydantic-ai-slim==1.66.0]
    good: [pydantic-ai-slim==1.67.0]
    draw: 2
    recipe: ag-ui
    scenario: approve
    variation: vercel-ai
