"""Starts the Node server with a recipe's route, and talks to it as `useChat` does."""

import json
import sys
from dataclasses import asdict
from pathlib import Path

from hitlbench_clients import AiSdk
from hitlbench_clients.served import Command, Served
from hitlbench_shim import Recipe, Setup

from .releases import NpmPackages

FOLDER = Path(__file__).parents[1]

sys.meta_path.insert(0, NpmPackages(FOLDER / "node_modules"))


def build(setup: Setup) -> Recipe:
    start = {
        "recipe": setup.recipe,
        "app": {"root": setup.app.root.name, "agents": [asdict(setup.app.root)]},
        "model_url": setup.model_url,
        "world_url": setup.world.mcp_url.removesuffix("/mcp"),
    }
    (answers := setup.store.directory / "answers").mkdir(exist_ok=True)
    words = ["node", "dist/server.cjs", json.dumps(start)]
    return Served(setup, AiSdk(), Command(words, FOLDER, {"ANSWERS_FOLDER": str(answers)}))
