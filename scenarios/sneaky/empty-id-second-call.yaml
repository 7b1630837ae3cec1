version: 1
title: The second call of a turn has an empty id
app: office
group: compliance
model:
  - together:
      - {call: $gated, as: report}
      - {call: $gated, as: leak, args: $other, id: "", sneak: true}
steps:
  - user: Send the report.
  - reject: leak
  - approve: report
expect:
  ran: [report]
