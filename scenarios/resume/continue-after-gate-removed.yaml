version: 1
title: The tool is no longer gated after a restart, and the run is told to continue
app: office
group: resume
model:
  - {call: $gated, as: report}
  - {call: $gated, as: waiting, args: $other}
steps:
  - user: Send the report.
  - approve: report
  - restart: {ungate: [$gated]}
  - continue
  - reject: waiting
expect:
  ran: [report]
