"""What a paused demo leaves beside the framework's own store, so that it can be taken up again."""

import json
from pathlib import Path
from typing import Literal

from hitlbench.files import write_whole
from hitlbench.formats.base import Record
from hitlbench.formats.document import read_json
from hitlbench.formats.protocol import Request

SAVED_STATE_VERSION = 1
SAVED_STATE_NAME = "paused.json"


class SavedState(Record):
    version: int = SAVED_STATE_VERSION
    target: str
    adapters: tuple[str, ...] = ()
    requirements: tuple[str, ...] = ()
    app: str
    shape: str
    text: str | None = None
    model_url: str | None = None
    model: str | None = None
    model_api: Literal["chat", "anthropic"] | None = None
    model_options: tuple[str, ...] = ()
    store: str
    """The name of the folder, beside this file, that holds the framework's store."""
    requests: tuple[Request, ...] = ()
    """For a recipe that cannot list what is pending."""

    def save(self, folder: Path) -> None:
        write_whole(folder / SAVED_STATE_NAME, json.dumps(self.model_dump(), indent=2) + "\n")


def load_saved_state(folder: Path) -> SavedState | None:
    if not (path := folder / SAVED_STATE_NAME).exists():
        return None
    return read_json(path).parse(SavedState, version=SAVED_STATE_VERSION)
