"""The scenarios of `quick=True`: the fewest that show each cause that is known for the driver."""

from collections.abc import Sequence

from hitlbench.formats.causes import Cause
from hitlbench.plugin.drivers.driver import AgentDriver
from hitlbench.plugin.known_causes import causes_of, in_resume_code
from hitlbench.plugin.selection import ScenarioFile

_ANY_GATE = ("sibling-send-not-repeated", "answers-the-string-no", "reject-then-approve")
_OWN_RESUME_CODE = (
    "two-at-once-approve-first",
    "reused-id",
    "kill-then-approve",
    "click-while-running",
    "second-click-after-provider-error",
    "new-message-while-open",
    "unknown-request",
)
"""What most often breaks a gate that no adapter describes."""


def quick_scenarios(files: Sequence[ScenarioFile], driver: AgentDriver) -> list[ScenarioFile]:
    names = [*_ANY_GATE, *(() if driver.resumes else _OWN_RESUME_CODE)]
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

    # First those that need no second tool, which an app may not have, and no restart or failure.
    while useful := [file for file in playable if shown(file)]:
        best = max(
            useful, key=lambda f: (f.one_tool, "crash" not in (f.threats or ()), len(shown(f)))
        )
        names.append(best.name)
        left = [cause for cause in left if cause not in shown(best)]
    return [file for file in files if file.name in names]
