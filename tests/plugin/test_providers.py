"""Real model clients under the guard, in apps that name no address, key or region."""

import shutil
from pathlib import Path

import pytest

from hitlbench.formats.events import Asked, Effect
from hitlbench.formats.history import read_history
from hitlbench.loopback_server import LoopbackServer, Response
from plugin.example_projects import python_for, run_pytest

HERE = Path(__file__).parent
WIRES = {
    "anthropic": ["anthropic", "by_name", "chat_litellm", "litellm_anthropic"],
    "bedrock": ["bedrock", "strands", "litellm_bedrock"],
    "gemini": ["litellm_gemini"],
    "chat": [
        *("azure", "openai_module", "metadata", "litellm_openai", "litellm_azure"),
        *(f"litellm_{p}" for p in ("litellm_proxy", "openrouter", "deepseek", "groq")),
    ],
}
USERS_OWN = (
    "ANTHROPIC_API_URL",
    "ANTHROPIC_API_BASE",
    "AZURE_API_BASE",
    "AWS_ENDPOINT_URL",
    "AWS_BEDROCK_RUNTIME_ENDPOINT",
    "AWS_EC2_METADATA_SERVICE_ENDPOINT",
)


@pytest.mark.further
def test_each_client_reaches_the_scripted_model_whatever_the_user_has_set(tmp_path, monkeypatch):
    python = python_for("providers", HERE)
    project = shutil.copytree(HERE / "providers", tmp_path / "project")
    monkeypatch.setenv("AWS_PROFILE", "work")
    for switch in (
        "IGNORE_CONFIGURED_ENDPOINT_URLS",
        "USE_FIPS_ENDPOINT",
        "USE_DUALSTACK_ENDPOINT",
    ):
        monkeypatch.setenv(f"AWS_{switch}", "true")
    monkeypatch.delenv("AWS_EC2_METADATA_DISABLED", raising=False)
    strayed = []
    with LoopbackServer() as server:
        url = server.new_url()
        for variable in USERS_OWN:
            monkeypatch.setenv(variable, url)
        with server.mount(url, lambda post: strayed.append(post) or Response.error("not here")):
            results = run_pytest(python, project, "guards.py", "--hitlbench-out", "kept")
    controls = [results.pop(name) for name in list(results) if "test_control" in name]
    assert f"tried to connect to 127.0.0.1:{server.server_address[1]}" in controls[0].text
    assert {name: r.text for name, r in results.items() if r.outcome != "passed"} == {}
    assert strayed == []
    for wire, clients in WIRES.items():
        for client in clients:
            (file,) = (project / "kept").glob(f"*_test_{client}_send_email-approve.jsonl")
            history = read_history(file)
            assert {asked.wire for asked in history.all(Asked)} == {wire}, client
            assert [effect.tool for effect in history.all(Effect)] == ["send_email"], client
