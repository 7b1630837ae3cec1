version: 1
bugs:
  - reference: ai@1727442
    url: https://github.com/vercel/ai/commit/1727442
    fault: Conflicting responses for one call id are all acted on, so the call is both run and denied.
    bad: [ai==7.0.148]
    good: [ai==7.0.149]
    recipe: needs-approval
    scenario: twin-ids
    miss: >-
      It takes a client that puts two responses to one request in a single message. Ours gives each
      request one, and of two calls that share an id only the approved one runs, on both releases.
  - reference: ai@7d0458b
    url: https://github.com/vercel/ai/commit/7d0458b
    fault: An approved call with no result is sent to the provider when a later message follows it.
    bad: [ai==7.0.137]
    good: [ai==7.0.138]
    recipe: needs-approval
    scenario: message-while-running
    miss: >-
      Our client keeps an approval in its chat only once the server has replied to it. The new message
      so follows an open request, which both releases leave out.
  - reference: ai@50a26d5
    url: https://github.com/vercel/ai/commit/50a26d5
    fault: A request that a new message has superseded stays in the conversation, as a call with no result.
    bad: [ai==7.0.122]
    good: [ai==7.0.123]
    recipe: needs-approval
    scenario: two-messages-both-open
    miss: >-
      The server then fails on the new message and the request stays open. A gate may turn a message
      away while a request is open, so that breaks no invariant.
