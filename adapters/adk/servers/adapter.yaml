version: 1
name: adk
title: Google ADK
role: further
homepage: https://adk.dev
packages: [google-adk, google-genai]
python: {requirements: requirements.txt}
env:
  # The command reports its use only after a consent in the home folder, which here is empty.
  OTEL_SDK_DISABLED: "true"
  # With a key and without client certificates, nothing looks for cloud credentials.
  GOOGLE_API_KEY: scripted
  GOOGLE_API_USE_CLIENT_CERTIFICATE: "false"
  NO_GCE_CHECK: "true"
  PYTHONWARNINGS: ignore
wires:
  gemini:
    title: Gemini
    lacks:
      malformed-arguments: {says: "Gemini sends arguments as a JSON object, never as text."}
shapes:
  transfer:
    title: The supervisor hands over with transfer_to_agent
    docs: &collaboration https://adk.dev/workflows/collaboration/
    lacks:
      parallel-delegation:
        says: Sub-agents in chat mode do not run in parallel.
        docs: *collaboration
recipes:
  api-server:
    title: require_confirmation behind adk api_server
    source: adk_servers/api_server.py
    kind: suspending
    guarantee: framework
    docs: &confirmation https://adk.dev/tools-custom/confirmation/
    streams: [false]
    claims:
      alter: {says: A new message can hold any parts and so a function call too.}
      condition:
        says: A function of the tool's arguments can decide whether to ask.
        docs: *confirmation
      midway:
        says: A tool can ask from its own body, and is called again with the answer.
        docs: *confirmation
      reconnect: {says: The server has no stream to rejoin. The client sends its POST again.}
    lacks:
      always: {says: A confirmation is about one call., docs: *confirmation}
      cancel: {says: The server has no route that rewinds or aborts a run.}
      edit: {says: require_confirmation takes a yes or a no., docs: *confirmation}
      reason: {says: require_confirmation takes a yes or a no., docs: *confirmation}
      timeout: {says: A confirmation stays open until it is answered.}
    variations:
      raising-gate:
        title: The function given as require_confirmation raises
        topic: raising-gate
        source: adk_servers/variations/raising_gate.py
