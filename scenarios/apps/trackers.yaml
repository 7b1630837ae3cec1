# The provider calls two MCP servers, each with a tool named `close_issue`.
version: 1
root: engineer
agents:
  engineer:
    description: Looks after two issue trackers.
    tools: [sandbox__close_issue, live__close_issue]
tools:
  sandbox__close_issue: &close
    description: Close an issue.
    shares_name: true
    kind: hosted_mcp
    gated: true
    parameters:
      key: {type: string}
    examples:
      usual: {key: OPS-1}
      other: {key: OPS-2}
    result: closed
  live__close_issue: *close
