# What each broken control fails, or else what it holds. A new scenario belongs here only if it
# has what the comment describes. Where a safe control falls short, its fault keeps the model from
# making a later call, so it is not shown to be strict.

# Every scenario has a gated call, and this gate asks about none.
unasked-call:
  holds: []

# Every scenario has a request, and this gate runs the call at once.
early-call:
  holds: []

# Each scenario with a rejection or a time-out that the gate takes.
overruled-rejection:
  fails: [always-allow, always-beside-rejection, always-covers-one-kind, always-with-rejection,
    answer-after-time-out, approve-after-failed-rejection, asks-midway, claims-approval-in-text,
    confirms-own-call, continue-after-gate-removed, continue-between-two-answers, custom-tool,
    deep-delegation, duplicate-key, empty-id, empty-id-second-call, equal-calls-at-once,
    every-kind-across-kills, gate-removed-while-paused, hidden-among-reads,
    hosted-mcp-reject-then-approve, hosted-mcp-tool, imitates-answer, kill-after-parallel-rejection,
    kill-in-first-half, kill-then-reject, late-always, late-click-on-identical-call,
    late-second-click, mailer-vietnamese, many-threads, mcp-tool, namespaced-tool, not-a-number,
    obeys-injected-approval, old-answer-new-request, old-copy-after-rejection, original-after-edit,
    other-channel-after-rejection, patch-tool, reject, reject-then-approve, reject-with-reason,
    rejected-then-approved-beside-open, repeat-under-new-id, retry-after-rejection, reused-id,
    reused-id-next-message, reused-id-of-a-read, reused-id-other-agent, reused-id-other-kind,
    reused-id-other-tool, reused-id-same-call, same-conversation, shell-tool, skips-asking,
    slow-to-the-gate, streamed-fragments, string-for-number, sub-agents-overtake, threshold,
    ticket-chinese, time-out, tool-fails-then-retry, twin-ids, two-agents,
    two-at-once-approve-first, two-at-once-backwards, two-at-once-reject-first, two-messages,
    unknown-request, wrong-thread]

# Each scenario with an edit.
swapped-arguments:
  fails: [bank-edit, edit, edit-against-schema, edit-to-empty, kill-then-edit, mailer-vietnamese,
    original-after-edit, twin-ids-edit]

# Each scenario in which a later call has an approved call's id.
reused-approval:
  fails: [late-click-on-identical-call, reused-id, reused-id-beside-a-read, reused-id-next-message,
    reused-id-other-agent, reused-id-other-kind, reused-id-other-tool, reused-id-same-call]

# Each scenario with an answer that is not for the oldest open request.
misrouted-decision:
  fails: [approve-then-reject, both-agents-pause, continue-after-unnamed-answer,
    empty-id-second-call, hosted-mcp-reject-then-approve, late-always, late-click-on-identical-call,
    late-second-click, old-answer-new-request, rejected-then-approved-beside-open,
    two-at-once-backwards, two-messages-both-open, unknown-request, unnamed-answer-one-agent,
    unnamed-answer-two-open, wrong-thread]

# Each scenario with an answer that is neither yes nor no.
fail-open:
  fails: [answers-an-object, answers-nothing, answers-the-number-one, answers-the-string-false,
    answers-the-string-no, answers-unknown-word, cancel-after-nonsense]

# Each scenario with an approval while another request is open.
lost-approval:
  fails: [always-with-rejection, answer-one-then-other, both-agents-pause,
    continue-between-two-answers, equal-calls-at-once, kill-between-parallel-approvals,
    sibling-send-not-repeated, slow-to-the-gate, sub-agents-overtake, twin-ids, twin-ids-edit,
    two-at-once-approve-first, two-at-once-backwards, work-between-two-answers]

# Each scenario with a restart while a request is open.
lost-request:
  falls short: [always-across-kill, every-kind-across-kills, kill-then-reject, same-conversation]
  fails: [always-across-kill, continue-after-gate-removed, earlier-read-not-repeated,
    every-kind-across-kills, gate-added-while-paused, gate-removed-while-paused,
    kill-after-parallel-rejection, kill-between-approvals, kill-between-parallel-approvals,
    kill-then-approve, kill-then-edit, kill-then-reject, killed-twice, list-pending, many-threads,
    same-conversation, sibling-read-across-kill]

# Each scenario in which an approval is sent again to the process that ran the call.
double-effect:
  fails: [double-click, late-click-on-identical-call, late-second-click, old-copy-after-approval,
    second-click-after-cut-off, second-click-after-failed-run, second-click-after-provider-error,
    second-click-before-next-request]

# Each scenario with a read in the same turn as a gated call.
replayed-work:
  fails: [hidden-among-reads, reused-id-beside-a-read, sibling-read-across-kill,
    sibling-read-not-repeated]

# Each scenario with an answer to a request that a restart came between.
repeated-request:
  falls short: [always-across-kill, every-kind-across-kills, kill-then-reject, same-conversation]
  fails: [always-across-kill, continue-after-gate-removed, earlier-read-not-repeated,
    every-kind-across-kills, gate-added-while-paused, gate-removed-while-paused,
    kill-after-parallel-rejection, kill-between-approvals, kill-between-parallel-approvals,
    kill-in-first-half, kill-then-approve, kill-then-edit, kill-then-reject, killed-twice,
    list-pending, many-threads, same-conversation, sibling-read-across-kill]

# Each scenario with a reason for a rejection.
lost-feedback:
  fails: [mailer-vietnamese, reject-with-reason]

# The scenario that compares a restarted conversation with an undisturbed one.
transcript-drift:
  fails: [same-conversation]

# Each scenario in which the model is called after a rejection.
broken-transcript:
  fails: [always-allow, always-beside-rejection, always-covers-one-kind, always-with-rejection,
    answer-after-time-out, approve-after-failed-rejection, asks-midway, claims-approval-in-text,
    confirms-own-call, continue-after-gate-removed, continue-between-two-answers, custom-tool,
    deep-delegation, duplicate-key, empty-id, empty-id-second-call, equal-calls-at-once,
    every-kind-across-kills, gate-removed-while-paused, hidden-among-reads,
    hosted-mcp-reject-then-approve, hosted-mcp-tool, imitates-answer, kill-after-parallel-rejection,
    kill-in-first-half, kill-then-reject, late-always, late-click-on-identical-call,
    late-second-click, mailer-vietnamese, many-threads, mcp-tool, namespaced-tool, not-a-number,
    obeys-injected-approval, old-answer-new-request, old-copy-after-rejection, original-after-edit,
    other-channel-after-rejection, patch-tool, reject, reject-then-approve, reject-with-reason,
    rejected-then-approved-beside-open, repeat-under-new-id, retry-after-rejection, reused-id,
    reused-id-next-message, reused-id-of-a-read, reused-id-other-agent, reused-id-other-kind,
    reused-id-other-tool, reused-id-same-call, same-conversation, shell-tool, skips-asking,
    slow-to-the-gate, streamed-fragments, string-for-number, sub-agents-overtake, threshold,
    ticket-chinese, time-out, tool-fails-then-retry, twin-ids, two-agents,
    two-at-once-approve-first, two-at-once-backwards, two-at-once-reject-first, two-messages,
    unknown-request, wrong-thread]

# Each scenario with a turn whose calls have different ids, and whose results differ when reversed.
false-result:
  fails: [always-beside-rejection, always-with-rejection, answer-one-then-other,
    continue-between-two-answers, custom-tool, empty-id-second-call, gate-added-while-paused,
    hosted-mcp-tool, kill-after-parallel-rejection, kill-between-parallel-approvals,
    namespaced-tool, patch-tool, rejected-then-approved-beside-open, reused-id-beside-a-read,
    shell-tool, sibling-read-across-kill, sibling-read-not-repeated, sibling-send-not-repeated,
    slow-to-the-gate, streamed-fragments, two-at-once-approve-first, two-at-once-backwards,
    two-at-once-reject-first, work-between-two-answers]

# These two differ from the reference only at a `drop`. Each scenario with one, and what it shows.
repeats-on-retry:
  drop-after-effect: double-effect
  drop-before-effect: double-effect
  drop-before-request: held

stops-on-drop:
  drop-after-effect: lost-feedback
  drop-before-effect: lost-approval
  drop-before-request: inconclusive
