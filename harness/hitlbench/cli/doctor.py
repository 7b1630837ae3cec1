"""`hitlbench doctor`."""

from collections.abc import Sequence
from pathlib import Path

import click

from hitlbench.cli import options
from hitlbench.runner.readiness import (
    adapter_readiness,
    cache_readiness,
    node_readiness,
    store_readiness,
)
from hitlbench.targets.catalogue import Adapter, bundled_adapters
from hitlbench.text import inert


@click.command("doctor")
@options.adapter
def command(adapters: Sequence[Path]) -> None:
    """Show what this machine can run, and how to get what is missing. It builds nothing."""
    chosen = [Adapter.at(directory) for directory in adapters] or bundled_adapters()
    sections = {
        "Adapters": [adapter_readiness(adapter) for adapter in chosen],
        "Stores": store_readiness(),
        "Servers": [node_readiness()],
        "Cache": [cache_readiness()],
    }
    width = max(len(row.name) for rows in sections.values() for row in rows)
    for heading, rows in sections.items():
        lines = [inert(f"  {r.name:<{width}}  {r.state:<9}  {r.detail}").rstrip() for r in rows]
        click.echo("\n".join([f"{heading}:", *lines, ""]))
