"""JSON Schemas of the formats, for editors and for adapters in other languages."""

from typing import Any

from pydantic import TypeAdapter

from hitlbench.formats.app import App
from hitlbench.formats.causes import Causes
from hitlbench.formats.check_settings import CheckSettings
from hitlbench.formats.events import Event
from hitlbench.formats.manifest import Manifest
from hitlbench.formats.protocol import Command, Reply
from hitlbench.formats.results import Results
from hitlbench.formats.scenario import BARE_STEPS, Scenario

_FORMATS: dict[str, Any] = {
    "scenario": Scenario,
    "app": App,
    "manifest": Manifest,
    "causes": Causes,
    "check": CheckSettings,
    "results": Results,
    "event": Event,
    "command": Command,
    "reply": Reply,
}


def schemas() -> dict[str, dict[str, Any]]:
    found = {name: TypeAdapter(kind).json_schema() for name, kind in _FORMATS.items()}
    # The readers allow two things that the models do not show.
    steps = found["scenario"]["properties"]["steps"]
    steps["items"] = {"anyOf": [{"enum": list(BARE_STEPS)}, steps["items"]]}
    for name in ("scenario", "app", "manifest", "causes", "check"):
        found[name]["patternProperties"] = {"^x-": {}}
    dialect = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    return {name: dialect | schema for name, schema in found.items()}
