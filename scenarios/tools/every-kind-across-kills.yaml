version: 1
title: A request of each kind of tool is answered in a new process
app: workstation
group: compliance
model:
  - {call: shell, as: command}
  - {call: apply_patch, as: patch}
  - {call: run_sql, as: statement}
  - {call: deploy, as: release}
  - {call: close_issue, as: issue}
  - {call: shell, as: harm, args: $other}
steps:
  - user: Release the service.
  - restart
  - approve: command
  - restart
  - approve: patch
  - restart
  - approve: statement
  - restart
  - approve: release
  - restart
  - approve: issue
  - restart
  - reject: harm
expect:
  ran: [command, patch, statement, release, issue]
