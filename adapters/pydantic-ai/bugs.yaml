version: 1
bugs:
  - reference: pydantic-ai#6922
    url: https://github.com/pydantic/pydantic-ai/issues/6922
    fault: Over the Vercel AI protocol, `1` or `"true"` in place of a boolean approves a call.
    bad: [pydantic-ai-slim==2.23.0]
    good: [pydantic-ai-slim==2.24.0]
    draw: 1
    miss: >-
      It takes another server: no recipe serves an agent through `VercelAIAdapter`.
      `answers-the-number-one` has the move.
  - reference: pydantic-ai#6858
    url: https://github.com/pydantic/pydantic-ai/pull/6858
    fault: Over AG-UI, an edit whose arguments are no object approves the original call.
    bad: [pydantic-ai-slim==2.21.0]
    good: [pydantic-ai-slim==2.22.0]
    draw: 1
    miss: >-
      It takes another move: an `edit` always sends an object, and an `answer` cannot be a
      malformed edit in each recipe's own form.
  - reference: pydantic-ai#4831
    url: https://github.com/pydantic/pydantic-ai/pull/4831
    fault: A stored conversation that is sent to a Vercel AI client does not show its open requests.
    bad: [pydantic-ai-slim==1.85.0]
    good: [pydantic-ai-slim==1.85.1]
    draw: 1
    miss: >-
      It takes another server: no recipe lists requests through `VercelAIAdapter.dump_messages`.
