"""Keeps the CLI from the network, and from all that the machine has for Claude Code."""

import os
import uuid
from dataclasses import replace
from pathlib import Path

import claude_agent_sdk
from claude_agent_sdk import ClaudeAgentOptions

from hitlbench_shim import Unsupported

AGENT_TOOL = "Agent"

_MACHINE_WIDE = (Path("/etc/claude-code"), Path("/home/claude/.claude/remote"))
"""The CLI reads managed settings from the first and tokens from the second, whatever its home."""

_SWITCHES = {
    "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
    "DISABLE_TELEMETRY": "1",
    "DISABLE_ERROR_REPORTING": "1",
    "DISABLE_AUTOUPDATER": "1",
    "DO_NOT_TRACK": "1",
    "CLAUDE_CODE_CERT_STORE": "bundled",
    "ENABLE_CLAUDEAI_MCP_SERVERS": "false",
    "CLAUDE_CODE_DISABLE_AUTO_MEMORY": "1",
    "CLAUDE_CODE_DISABLE_CLAUDE_MDS": "1",
    "CLAUDE_AGENT_SDK_DISABLE_BUILTIN_AGENTS": "1",
    # The scripted model calls tools by name, and waits for the result of a delegation.
    "ENABLE_TOOL_SEARCH": "false",
    "CLAUDE_CODE_DISABLE_BACKGROUND_TASKS": "1",
    "CLAUDE_CODE_MAX_RETRIES": "0",
}


def isolated(options: ClaudeAgentOptions, folder: Path, model_url: str) -> ClaudeAgentOptions:
    """Options for the package's own CLI, with its home in `folder` and no built-in tool but the one
    that delegates."""
    for path in filter(os.path.exists, _MACHINE_WIDE):
        raise Unsupported(f"The CLI would read this machine's {path}; run it in a container.")
    home = folder / "home"
    home.mkdir(exist_ok=True)
    # The SDK passes on this process's variables, and can only be told to give them other values.
    inherited = dict.fromkeys(os.environ, "")
    own = {
        "ANTHROPIC_API_KEY": "scripted",
        "ANTHROPIC_BASE_URL": model_url,
        "CLAUDE_CODE_ENTRYPOINT": "sdk-py",
        "CLAUDE_CONFIG_DIR": str(_config(folder)),
        **dict.fromkeys(("HOME", "TMPDIR", "CLAUDE_CODE_TMPDIR", "XDG_RUNTIME_DIR"), str(home)),
        # With none, the CLI would look for programs such as git in the usual places.
        "PATH": str(home),
    }
    delegates = not isinstance(options.tools, list) or {AGENT_TOOL, "Task"} & set(options.tools)
    return replace(
        options,
        cli_path=_bundled_cli(),
        cwd=home,
        env=inherited | own | _SWITCHES,
        tools=[AGENT_TOOL] if options.agents and delegates else [],
        setting_sources=[],
        settings=None,
        strict_mcp_config=True,
        skills=None,
        plugins=[],
        add_dirs=[],
        extra_args={},
        session_store=None,
    )


def on_thread(options: ClaudeAgentOptions, folder: Path, thread: str) -> ClaudeAgentOptions:
    """Options that resume the thread's session, or start it."""
    session, begun = _session(thread), bool(session_files(folder, thread))
    return replace(
        options,
        resume=session if begun else None,
        session_id=None if begun else session,
        continue_conversation=False,
        fork_session=False,
    )


def session_files(folder: Path, thread: str) -> list[Path]:
    """The SDK's own functions for sessions look in this process's home, not in the CLI's."""
    return list(_config(folder).glob(f"projects/*/{_session(thread)}.jsonl"))


def _session(thread: str) -> str:
    return str(uuid.uuid5(uuid.NAMESPACE_OID, thread))


def _config(folder: Path) -> Path:
    return folder / "config"


def _bundled_cli() -> Path:
    """Left to itself, the SDK falls back on any `claude` that the machine has."""
    cli = Path(claude_agent_sdk.__file__).with_name("_bundled") / "claude"
    if not cli.is_file():
        raise Unsupported(f"This build of claude-agent-sdk has no CLI of its own at {cli}.")
    return cli
