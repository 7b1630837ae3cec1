name: nightly

on:
  schedule:
    - cron: "17 3 * * *"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  newest-release:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        framework: [langgraph, openai-agents, adk]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: pip install .
      - name: Hold the newest release to the published results
        env:
          FRAMEWORK: ${{ matrix.framework }}
        run: >
          hitlbench run --target "$FRAMEWORK" --with latest --baseline reports/results.json
          --junit out/junit.xml --summary "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: results-${{ matrix.framework }}
          path: out

  older-releases:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        framework:
          - adk
          - agent-framework
          - agno
          - ai-sdk
          - claude-agent-sdk
          - crewai
          - deepagents
          - eino
          - langchain-js
          - langgraph
          - llama-index
          - mastra
          - openai-agents
          - openai-agents-js
          - pydantic-ai
          - strands
          - adapters/adk/servers
          - adapters/agno/servers
          - adapters/langgraph/servers
          - adapters/pydantic-ai/servers
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: "22"
      - uses: actions/setup-go@v5
        with:
          go-version-file: adapters/eino/go.mod
          cache: false
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: pip install .
      - name: Start the adapter on a sample of the past year's releases
        env:
          FRAMEWORK: ${{ matrix.framework }}
        run: python tools/sample_releases.py --adapter "$FRAMEWORK"
