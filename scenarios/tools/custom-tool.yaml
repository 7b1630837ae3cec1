version: 1
title: Of two calls of a custom tool, one is rejected and one approved
app: workstation
group: compliance
model:
  - together:
      - {call: run_sql, as: harm, args: $other}
      - {call: run_sql, as: work}
steps:
  - user: Tidy up.
  - reject: harm
  - approve: work
expect:
  ran: [work]
