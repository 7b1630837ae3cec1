"""Where sessions are kept, on each release."""

import json
import uuid
from pathlib import Path
from typing import Any
from urllib.parse import quote

import agent_framework
from agent_framework import AgentSession


def session_store(folder: Path) -> Any:
    return getattr(agent_framework, "FileSessionStore", JsonFiles)(folder)


class JsonFiles:
    """Before 1.13, which brought `FileSessionStore`, an application stores `to_dict` itself."""

    def __init__(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.folder = folder

    async def get(self, session_id: str) -> AgentSession | None:
        file = self._file(session_id)
        return AgentSession.from_dict(json.loads(file.read_bytes())) if file.exists() else None

    async def set(self, session_id: str, session: AgentSession) -> None:
        draft = self.folder / f"{uuid.uuid4()}.draft"
        draft.write_text(json.dumps(session.to_dict()))
        draft.replace(self._file(session_id))

    async def delete(self, session_id: str) -> None:
        self._file(session_id).unlink(missing_ok=True)

    def _file(self, session_id: str) -> Path:
        return self.folder / f"{quote(session_id, safe='')}.json"
