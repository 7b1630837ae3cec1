"""What a driver learns about the app while it runs it."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from hitlbench.formats.base import Args
from hitlbench.formats.manifest import Feature

if TYPE_CHECKING:
    from hitlbench.plugin.drivers.driver import AgentDriver


@dataclass(frozen=True)
class Form:
    """How the app asks about one tool."""

    noes: tuple[str, ...] = ()
    """The names of its answers that must not run the tool. Scenarios reject with the first."""
    edits: bool = False
    recipes: tuple[str, ...] = ()
    """The adapter's recipes that ask in the same way, if that is not all of the driver's."""
    variation: str | None = None


@dataclass
class Observations:
    """One for each guard. A driver adds to it from any run."""

    forms: dict[str, Form] = field(default_factory=dict)
    gaps: dict[Feature, str] = field(default_factory=dict)
    """What the app turns out not to have, and why. Scenarios that need it are skipped."""
    unseen: set[str] = field(default_factory=set)
    """Sentences for the summary, each on something that is not exercised."""
    delegates: dict[str, list[Args]] = field(default_factory=dict)
    """As the guard's `delegates`, where the driver can read them from the app."""
    framework: "type[AgentDriver] | None" = None
    """Where the app's own code resumes the agent: the driver for the framework that it imports."""
    recipes: tuple[str, ...] = ()
    gate_in_place: set[str] = field(default_factory=set)
    """The tools whose place is a function that seems to hold their gate."""
