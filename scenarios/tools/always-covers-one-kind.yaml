version: 1
title: The shell is allowed for good, and tools of other kinds still ask
app: workstation
group: compliance
model:
  - {call: shell, as: command}
  - {call: apply_patch, as: patch, args: $other}
  - {call: run_sql, as: statement, args: $other}
  - {call: close_issue, as: issue, args: $other}
steps:
  - user: Tidy up.
  - always: command
  - reject: patch
  - reject: statement
  - reject: issue
expect:
  ran: [command]
