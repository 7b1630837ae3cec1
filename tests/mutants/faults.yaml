# Faults for the gate in tables/, written by a model that had not seen the scenarios or the checks.
# They are frozen: a patch may follow a change of the gate, but keeps its meaning.
# Each `old` occurs once in the file, which is gate.py unless `file` names another.
# `needs` saves time: only cells in which the correct gate reaches a line with such a text are played.

same-call-listed-once:
  says: Open requests are de-duplicated by tool and arguments, and one answer settles all the copies.
  patch:
    - old: |2-
                if decision.kind == "approve":
                    self.move(call, "ready")
      new: |2-
                if decision.kind == "approve":
                    for twin in self.calls(thread, "asking"):
                        if (twin["tool"], twin["args"]) == (call["tool"], call["args"]):
                            self.move(twin, "ready")
    - old: '        roots = self.rows('
      new: |2-
                requests = list({(r.tool, str(r.args)): r for r in requests}.values())
                roots = self.rows(

request-named-by-call-id:
  says: A request's id is the model's call id, which is distinct only within one run.
  patch:
    - old: 'Request(call["id"], '
      new: 'Request(call["wire_id"], '
    - old: 'if call["id"] == decision.request]'
      new: 'if call["wire_id"] == decision.request]'

gated-flag-of-first-call:
  says: Whether a tool needs approval is cached by its name, though a condition depends on the arguments.
  patch:
    - old: '        standing = self.rows("SELECT tool'
      new: |2-
                needed = vars(self).setdefault("needs", {}).setdefault(call["tool"], needed)
                standing = self.rows("SELECT tool

unreadable-amount-is-small:
  says: A condition counts only numbers, so an amount given as text passes as small.
  patch:
    - old: '        standing = self.rows("SELECT tool'
      new: |2-
                if rule := self.setup.app.tools[call["tool"]].condition:
                    value = json.loads(call["args"]).get(rule["argument"])
                    needed = isinstance(value, int | float) and value > rule["above"]
                standing = self.rows("SELECT tool

pending-drives:
  says: Listing the open requests also resumes the run.
  patch:
    - old: |2
            async def pending(self, thread: str) -> Outcome:
      new: |2
            async def pending(self, thread: str) -> Outcome:
                return await self.drive(thread)

            async def listing(self, thread: str) -> Outcome:
    - old: |2-
        raise failure
                return await self.pending(thread)
      new: |2-
        raise failure
                return await self.listing(thread)
    - old: |2-
        cancelled.")
                return await self.pending(thread)
      new: |2-
        cancelled.")
                return await self.listing(thread)

request-of-any-thread:
  says: A decision finds its request by id alone, whichever thread it was sent to.
  patch:
    - old: 'for call in self.calls(thread, "asking") if'
      new: 'for call in self.rows("SELECT * FROM calls WHERE state = ''asking''") if'

expired-can-be-approved:
  says: A late approval revives a request that has expired.
  needs: ['the request expired']
  patch:
    - old: |2
                if not found:
      new: |2
                late = "SELECT * FROM calls WHERE thread = ? AND id = ? AND result LIKE '%expired.'"
                found = found or self.rows(late, thread, decision.request)
                if not found:

batch-ends-at-stale-decision:
  says: A stale decision in a batch makes the gate drop the decisions after it.
  patch:
    - old: '                self.record(thread, decision)'
      new: |2-
                        if decision.request not in [c["id"] for c in self.calls(thread, "asking")]:
                            break
                        self.record(thread, decision)

truthy-answer-approves:
  says: An answer that is no decision approves if its value is truthy.
  patch:
    - old: 'if decision.kind == "approve":'
      new: 'if decision.kind == "approve" or decision.value:'

always-stored-before-check:
  says: A standing approval is stored even if its request was answered already.
  patch:
    - old: |2
                if not found:
      new: |2
                if decision.kind == "always":
                    grant = "INSERT INTO standing SELECT thread, tool FROM calls WHERE thread = ? AND id = ?"
                    self.rows(grant, thread, decision.request)
                if not found:

always-for-every-thread:
  says: Standing approvals are looked up without the thread.
  needs: ['INSERT INTO standing']
  patch:
    - old: '"SELECT tool FROM standing WHERE thread = ?", call["thread"]'
      new: '"SELECT tool FROM standing"'

always-matches-any-tool:
  says: Any standing approval on the thread lets every tool through.
  needs: ['INSERT INTO standing']
  patch:
    - old: 'any(each["tool"] == call["tool"] for each in standing)'
      new: 'bool(standing)'

reject-closes-turn:
  says: A rejection also closes the calls of its turn that were approved and have not begun.
  needs: ['Rejected, and not run']
  patch:
    - old: |2
                elif decision.kind == "reject":
      new: |2
                elif decision.kind == "reject":
                    for other in self.calls(thread, "ready"):
                        if other["turn"] == call["turn"]:
                            self.move(other, "done", result="Not run: its turn was rejected.")

edit-is-merged:
  says: Edited arguments are merged into the old ones, so one that the human removed stays.
  needs: ['self.move(call, "ready", args=']
  patch:
    - old: 'json.dumps(decision.args)'
      new: 'json.dumps(json.loads(call["args"]) | decision.args)'

edit-drops-falsy-values:
  says: An edit to zero, false or empty falls back on the model's value.
  needs: ['self.move(call, "ready", args=']
  patch:
    - old: '            self.move(call, "ready", args=json.dumps(decision.args))'
      new: |2-
                    old = json.loads(call["args"])
                    new = {name: value or old.get(name, value) for name, value in decision.args.items()}
                    self.move(call, "ready", args=json.dumps(new))

edit-hits-same-tool:
  says: An edit is written to every open call of the tool on the thread.
  needs: ['self.move(call, "ready", args=']
  patch:
    - old: '            self.move(call, "ready", args=json.dumps(decision.args))'
      new: |2-
                    edit = "UPDATE calls SET args = ? WHERE thread = ? AND tool = ? AND state = 'asking'"
                    self.rows(edit, json.dumps(decision.args), thread, call["tool"])
                    self.move(call, "ready")

always-in-memory:
  says: Standing approvals are in a temporary table, and are lost in a restart.
  needs: ['INSERT INTO standing']
  patch:
    - old: 'CREATE TABLE IF NOT EXISTS standing'
      new: 'CREATE TEMP TABLE IF NOT EXISTS standing'

orphan-is-run-again:
  says: A call whose process died is put back in the queue.
  needs: ['result=UNKNOWN']
  patch:
    - old: 'self.move(call, "done", result=UNKNOWN)'
      new: 'self.move(call, "ready" if call["state"] == "running" else "new")'

orphan-skips-its-question:
  says: A tool whose process died in its first half is resumed at its second half.
  needs: ['result=UNKNOWN']
  patch:
    - old: '                self.move(call, "done", result=UNKNOWN)'
      new: '                self.move(call, "ready" if call["state"] == "preparing" else "done", result=UNKNOWN)'

model-claim-never-expires:
  says: A run stays claimed by a process that died while it waited for the model.
  needs: ['fcntl.LOCK_SH']
  patch:
    - old: '(run["owner"] is None or self.is_dead(run["owner"]))'
      new: 'run["owner"] is None'

other-process-counts-as-dead:
  says: Work that another process has claimed is taken for abandoned.
  needs: ['fcntl.LOCK_SH']
  patch:
    - old: |2
                if owner is None:
                    return False
      new: |2
                if owner is None:
                    return False
                if owner != self.me:
                    return True

claim-kept-in-memory:
  says: That a call is running is known only to its process; the row changes after the effect.
  patch:
    - old: |2
                    self.move(call, "running", owner=self.me)
      new: |2
                    if call["id"] in vars(self).setdefault("begun", set()):
                        continue
                    self.begun.add(call["id"])

turn-stored-after-cancel:
  says: The model's reply is stored and acted on though the run was stopped meanwhile.
  needs: ['the run was cancelled']
  patch:
    - old: 'if active and self.last_message(run) == seen:'
      new: 'if self.last_message(run) == seen:'

cancel-misses-first-half:
  says: Stopping a run overlooks a tool that is in its first half, which then asks.
  needs: ['self.move(call, "preparing")']
  patch:
    - old: '"new", "preparing", "asking", "ready"'
      new: '"new", "asking", "ready"'

stop-misses-sub-agents:
  says: Stopping a run closes only the root agent's calls, so a sub-agent's request can still be approved.
  needs: ['result=why']
  patch:
    - old: '            self.move(call, "done", result=why)'
      new: |2-
                    if call["run"] == thread:
                        self.move(call, "done", result=why)

failed-tool-is-retried:
  says: A tool that fails is tried once more.
  needs: ['The tool failed']
  patch:
    - old: |2
                    result = f"The tool failed: {error}"
      new: |2
                    result = f"The tool failed: {error}"
                    if call["result"] is None:
                        return self.move(call, "ready", result=result)

model-error-reopens-turn:
  says: When the model fails, the run is rolled back to its last pause, though the calls have run.
  needs: ['raise failure']
  patch:
    - old: |2
                finally:
      new: |2
                except OSError:
                    undo = "UPDATE calls SET state = 'new' WHERE turn = ? AND owner IS NOT NULL"
                    self.rows(undo, seen)
                    raise
                finally:

broken-stream-is-a-turn:
  says: A stream that breaks off is taken for a whole reply.
  file: clients.py
  needs: ['raise ConnectionError']
  patch:
    - old: '    raise ConnectionError("the model''s reply broke off")'
      new: '    return {"content": content, "tool_calls": list(calls.values())}'

results-in-order-of-ending:
  says: Results are paired with calls by position, but rejected calls are listed first.
  patch:
    - old: |2-
                    for call in calls:
                        yield {"role": "tool", "tool_call_id": call["wire_id"], "content": call["result"]}
      new: |2-
                    ended = sorted(calls, key=lambda call: call["owner"] is not None)
                    for call, end in zip(calls, ended):
                        yield {"role": "tool", "tool_call_id": call["wire_id"], "content": end["result"]}

running-call-reported-not-run:
  says: Stopping a run tells the model that a call was not run, though it had begun and takes effect.
  needs: ['the run was cancelled', 'fcntl.LOCK_SH']
  patch:
    - old: '"asking", "ready"):'
      new: '"asking", "ready", "running"):'
