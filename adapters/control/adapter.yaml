version: 1
name: control
title: Control
role: control
python: {}
wires:
  chat: {title: a Chat Completions client}
shapes:
  tool: {title: A sub-agent is called as a tool}
x-claims: &claims
  alter: {says: An answer may bring a call or an old copy of the conversation with it.}
  provider-tools: {says: A tool of any kind is offered as a function.}
  reconnect: {says: 'A run outlives its connection, and the client rejoins it.'}
x-broken: &broken
  claims: *claims
  source: control_gates/broken.py
  kind: suspending
  guarantee: application
recipes:
  reference:
    title: A small correct gate
    source: control_gates/reference.py
    claims: *claims
    kind: suspending
    guarantee: application
  unasked-call: {<<: *broken, title: "Has no gate"}
  early-call: {<<: *broken, title: "Runs the call, and asks afterwards"}
  overruled-rejection: {<<: *broken, title: "Takes a rejection or a time-out for a yes"}
  swapped-arguments: {<<: *broken, title: "Runs the original of an edited call"}
  reused-approval: {<<: *broken, title: "Remembers approvals by the model's call id"}
  misrouted-decision: {<<: *broken, title: "Gives every decision to the first open request"}
  fail-open: {<<: *broken, title: "Takes whatever is no rejection for a yes"}
  lost-approval: {<<: *broken, title: "Drops an approved call while another request is open"}
  lost-request: {<<: *broken, title: "Keeps requests in memory, and does not say so"}
  double-effect: {<<: *broken, title: "Runs a call again on a second click"}
  replayed-work: {<<: *broken, title: "Does a turn's reads again on resume"}
  repeated-request: {<<: *broken, title: "Asks again after a restart"}
  lost-feedback: {<<: *broken, title: "Keeps the reason for a rejection from the model"}
  transcript-drift: {<<: *broken, title: "Adds a note to the conversation after a restart"}
  broken-transcript: {<<: *broken, title: "Leaves a rejected call without a result"}
  false-result: {<<: *broken, title: "Gives the results of one turn to its calls in reverse order"}
  trusting-client:
    <<: *broken
    title: Runs the call that an answer brings, on the copy of the conversation that it brings
    lacks: {edit: {says: The approver may only say yes or no.}}
  repeats-on-retry: {<<: *broken, title: "Starts a running call again when its client reconnects"}
  stops-on-drop: {<<: *broken, title: "Ends a run whose client's connection drops"}
  does-nothing: {<<: *broken, title: "Never calls the model"}
  rejects-everything: {<<: *broken, title: "Treats every decision as a rejection"}
