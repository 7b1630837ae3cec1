"""The scenarios of `quick=True`: the fewest that show each cause that is known for the driver."""

from collections.abc import Mapping, Sequence

from hitlbench.formats.causes import Cause
from hitlbench.plugin.drivers.driver import AgentDriver
from hitlbench.plugin.known_causes import causes_of, in_resume_code
from hitlbench.plugin.listing import is_own_function
from hitlbench.plugin.places.mcp import Mcp
from hitlbench.plugin.places.place import Place
from hitlbench.plugin.selection import ScenarioFile

_ANY_GATE = ("sibling-send-not-repeated", "answers-the-string-no", "reject-then-approve")
_OWN_RESUME_CODE = (
    "two-at-once-approve-first",
    "two-messages",
    "reused-id",
    "kill-then-approve",
    "click-while-running",
    "second-click-after-provider-error",
    "new-message-while-open",
    "unknown-request",
)
"""What most often breaks a gate that no adapter describes."""
_ALTERED = ("altered-arguments", "old-copy-after-approval")


def quick_tool(gated: Sequence[str], places: Mapping[str, Place]) -> str:
    """A tool that is its own place shows the most, since its result is traced to the model."""
    own = (t for t in gated if isinstance(places[t], Mcp) or is_own_function(t, places[t]))
    return next(own, gated[0])


def quick_scenarios(files: Sequence[ScenarioFile], driver: AgentDriver) -> list[ScenarioFile]:
    names = [*_ANY_GATE, *(() if driver.resumes else _OWN_RESUME_CODE)]
    names += _ALTERED if "alter" in driver.claims() else ()
    names += ["drop-after-effect"] if "reconnect" in driver.claims() else []
    playable = [file for file in files if not file.unplayable]
    # The guard cannot see a variation of a recipe, and the driver's own faults are not the app's.
    left = [
        cause
        for cause in causes_of(type(driver))
        if "none" in (cause.variations or ["none"])
        and not (driver.resumes and in_resume_code(cause))
        and not set(names) & set(cause.scenarios)
    ]

    def shown(file: ScenarioFile) -> list[Cause]:
        return [cause for cause in left if file.name in cause.scenarios]

    driver_faults = {s for c in causes_of(type(driver)) if in_resume_code(c) for s in c.scenarios}

    def merit(file: ScenarioFile) -> tuple[object, ...]:
        """An app may have no second tool and no durable store, and one fault can hide another."""
        plain = "crash" not in (file.threats or ()), file.name not in driver_faults
        return file.one_tool, *plain, len(shown(file))

    while useful := [file for file in playable if shown(file)]:
        best = max(useful, key=merit)
        names.append(best.name)
        left = [cause for cause in left if cause not in shown(best)]
    return [file for file in files if file.name in names]
