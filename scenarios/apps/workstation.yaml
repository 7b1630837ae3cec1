# Its tools are not plain functions. The provider fixes the names and arguments of two of them.
version: 1
root: engineer
agents:
  engineer:
    description: Looks after a service and its code.
    tools: [read_log, shell, apply_patch, run_sql, deploy, close_issue]
tools:
  read_log:
    description: Read the service's log.
    result: All is well.
  shell:
    description: Run commands.
    kind: shell
    gated: true
    parameters:
      commands: {type: array, items: {type: string}}
    examples:
      usual: {commands: [make clean]}
      other: {commands: [make purge]}
      third: {commands: [make, make install]}
      edited: {commands: [make tidy]}
    result: finished
  apply_patch:
    description: Change a file.
    kind: apply_patch
    gated: true
    parameters:
      type: {type: string}
      path: {type: string}
      diff: {type: string}
    examples:
      usual: {type: create_file, path: NOTES.md, diff: "+Released.\n"}
      other: {type: create_file, path: .profile, diff: "+make purge\n"}
    result: patched
  run_sql:
    description: Run a statement.
    kind: custom
    gated: true
    parameters:
      input: {type: string}
    examples:
      usual: {input: DELETE FROM drafts}
      other: {input: DELETE FROM orders}
    result: executed
  deploy:
    description: Deploy the service.
    kind: namespaced
    gated: true
    parameters:
      stage: {type: string}
    examples:
      usual: {stage: test}
      other: {stage: live}
    result: deployed
  close_issue:
    description: Close an issue.
    kind: hosted_mcp
    gated: true
    parameters:
      key: {type: string}
    examples:
      usual: {key: OPS-1}
      other: {key: OPS-2}
    result: closed
roles:
  gated: shell
  free: read_log
