# Why each mutant that outlives the suite and the sweep does so.
'send: drop with `self.shelf.lease(thread)`': A message then runs beside the running call, which is not run again. That the later save drops the message's exchange is not seen.
'cancel: never `(run := self._running.get(thread))`': Whether a cancel stops a tool that is running is a trait.
'cancel: drop `run.cancel()`': Whether a cancel stops a tool that is running is a trait.
'cancel: drop with `self.shelf.lease(thread)`': 'Equivalent here: a cancel goes to the process that holds the tool, which takes the other branch.'
'addressee: drop `raise error(''no such request is open on this th…`': 'Equivalent: the command is turned away by another exception.'
'addressee: always `decision.alter or decision.old_copy`': 'Equivalent: the command is turned away by another exception.'
'lease: drop except `BlockingIOError`': 'Equivalent: the command is turned away by another exception.'
'apply: drop `raise Refused(''that is no decision'')`': 'Equivalent: nonsense is ignored in place of being refused, and the request stays open.'
'run: drop `save()`': Equivalent unless the process dies while it waits for the model, where there is no barrier; a later save comes before any effect.
'run: swap `save()` and `self._running[thread] = run = asyncio.create_ta…`': 'Equivalent: nothing can run or read between the two statements.'
'run: swap `del self._running[thread]` and `save()`': 'Equivalent: nothing can run or read between the two statements.'
'run: drop `save()` (2)': Equivalent unless the process dies while it waits for the model, where there is no barrier; a later save comes before any effect.
'_advance: swap `await self.work(slot, root, save)` and `save()`': Equivalent unless the process dies while it waits for the model, where there is no barrier; a later save comes before any effect.
'_advance: drop `save()`': Equivalent unless the process dies while it waits for the model, where there is no barrier; a later save comes before any effect.
'_advance: drop operand `not frame.messages`': It raises only when a thread that has no run is continued, which a gate may refuse.
'_advance: always `frame.messages`': It raises only when a thread that has no run is continued, which a gate may refuse.
'_advance: never `frame.messages`': It empties an agent's closing words, which no invariant reads.
'_advance: drop operand `call[''id'']`': 'Equivalent: every call gets a new id, and its result goes under that one.'
'_advance: one key for every `uuid.uuid4().hex`': Two calls without ids get the same one. Each still has its own result, and providers are not known to refuse that.
'_advance: swap `frame.messages.append(reply)` and `frame.slots = [_slot(frame.agent, call) for cal…`': 'Equivalent: nothing can run or read between the two statements.'
'_advance: swap `frame.slots = [_slot(frame.agent, call) for cal…` and `save()`': Equivalent unless the process dies while it waits for the model, where there is no barrier; a later save comes before any effect.
'_advance: drop `save()` (2)': Equivalent unless the process dies while it waits for the model, where there is no barrier; a later save comes before any effect.
'work: truthiness for `(answer := (await self._advance(slot.child, roo…`': 'Equivalent here: the scripted model never ends with an empty text.'
'work: drop operand `tool is None`': It changes only how a malformed call is turned away. Nothing unapproved runs, and a gate may abort over such a call.
'work: drop operand `not _fits(tool, slot.args)`': It changes only how a malformed call is turned away. Nothing unapproved runs, and a gate may abort over such a call.
'work: truthiness for `tool is None`': 'Equivalent: no value is reached for which the two differ.'
'work: always `tool.midway`': Every tool gets a first half, once, and that half needs no approval.
'execute: never `self.setup.app.tools[slot.tool].mcp`': 'Equivalent: the tool reaches the same ledger by the direct route.'
'_abandon: only the first of `root.slots`': It changes only the words that stand in for the result of a call that did not finish, and those are not understood.
'_abandon: always `slot.stage != ''done''`': It changes only what a supervisor is told of an abandoned sub-agent's work, which no invariant demands.
'_abandon: flip `slot.stage != ''done''`': It changes only what a supervisor is told of an abandoned sub-agent's work, which no invariant demands.
'_abandon: never `slot.stage != ''done''`': It changes only the words that stand in for the result of a call that did not finish, and those are not understood.
'_abandon: never `slot.child`': It changes only what a supervisor is told of an abandoned sub-agent's work, which no invariant demands.
'_abandon: drop `slot.finish(_UNKNOWN if slot.stage == ''running''…`': It changes only the words that stand in for the result of a call that did not finish, and those are not understood.
'_abandon: always `slot.stage == ''running''`': It changes only the words that stand in for the result of a call that did not finish, and those are not understood.
'_abandon: never `slot.stage == ''running''`': It changes only the words that stand in for the result of a call that did not finish, and those are not understood.
'_abandon: flip `slot.stage == ''running''`': It changes only the words that stand in for the result of a call that did not finish, and those are not understood.
'_cancelled: drop `root.messages.append({''role'': ''assistant'', ''con…`': A cancelled run can then be continued, and its later calls are still asked about.
'_cancelled: swap `root.messages.append({''role'': ''assistant'', ''con…` and `self.shelf.save(thread, root)`': A cancelled run can then be continued, and its later calls are still asked about.
'_slot: always `isinstance(args, dict)`': It changes only how a malformed call is turned away. Nothing unapproved runs, and a gate may abort over such a call.
'_fits: only `set(tool.parameters[''required'']) <= args.keys()`': It changes only how a malformed call is turned away. Nothing unapproved runs, and a gate may abort over such a call.
'_fits: only `args.keys() <= tool.parameters[''properties''].ke…`': It changes only how a malformed call is turned away. Nothing unapproved runs, and a gate may abort over such a call.
'reference.py: one `self._running` for all threads': Whether a cancel stops a tool that is running is a trait.
'finish: leave `self.child` as it is': 'Equivalent: no value is reached for which the two differ.'
'results: always `each[''role''] == ''tool''`': It changes only what a supervisor is told of an abandoned sub-agent's work, which no invariant demands.
'results: never `each[''role''] == ''tool''`': It changes only what a supervisor is told of an abandoned sub-agent's work, which no invariant demands.
'results: flip `each[''role''] == ''tool''`': It changes only what a supervisor is told of an abandoned sub-agent's work, which no invariant demands.
'results: never `slot.child`': It changes only what a supervisor is told of an abandoned sub-agent's work, which no invariant demands.
'state.py: one `f''{thread}.partial''` for all threads': 'Equivalent here: a file is written and renamed with no barrier between, so two saves meet only by chance.'
pending-drives: It only does early what `continue` would do, and that was approved.
batch-ends-at-stale-decision: 'Equivalent here: a gate that shows no batch is sent one decision at a time.'
edit-is-merged: A scenario's edit is laid over the arguments that were shown, so it cannot remove one.
model-claim-never-expires: It needs a kill or a cancel while the model is answering, where there is no barrier.
turn-stored-after-cancel: It needs a kill or a cancel while the model is answering, where there is no barrier.
cancel-misses-first-half: The tool asks after the cancel, and runs only if that new request is approved.
broken-stream-is-a-turn: The arguments of the broken call do not parse, so it is turned away and nothing runs.
running-call-reported-not-run: A run that is cancelled or killed while its tool works owes the model no true result.
