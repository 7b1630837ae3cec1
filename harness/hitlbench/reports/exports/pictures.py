"""SVG: charts the size of a slide, and a badge for each target."""

from hitlbench.formats.results import UNSAFE, Results
from hitlbench.formats.threats import THREATS
from hitlbench.reports.grades import MEANINGS
from hitlbench.reports.guarantee_table import guarantee_of
from hitlbench.reports.profile import Profile, profiles, run_caveats
from hitlbench.reports.templating import environment, percent
from hitlbench.text import inert, shortened

CHARTS = ("guarantees", "scores", "anomalies")

_TEMPLATES = environment("hitlbench.reports.exports")
_BADGE_COLOURS = {"strict": "#17694a", "unsafe": "#b3172b", "unproven": "#6440b0"}
_PIXELS_PER_LETTER, _PADDING = 6.4, 12


def chart(results: Results, name: str) -> str:
    return _TEMPLATES.get_template(f"{name}.svg").render(
        results=results,
        profiles=profiles(results),
        # The footer is one line: it says what is missing, and leaves the details to the report.
        caveats=[": ".join(each.split(": ")[:2]) for each in run_caveats(results)],
        scenario_count=len({cell.scenario for cell in results.cells}),
        MEANINGS=MEANINGS,
        UNSAFE=UNSAFE,
        THREATS=THREATS,
        guarantee_of=guarantee_of,
    )


def badge(results: Results, profile: Profile) -> str:
    scores = profile.target.scores
    label = shortened(inert(f"{profile.id} {profile.release}".strip()), 60)
    unsafe = [name for name, each in profile.target.guarantees.items() if each.status == "unsafe"]
    under = "in ordinary use" if "ordinary" in unsafe else f"under {', '.join(unsafe)}"
    # A strict target may still run a call twice across a crash.
    gate = [] if unsafe and profile.strictness == "unsafe" else [profile.strictness]
    parts = [
        *gate,
        *([f"unsafe {under}"] if unsafe else []),
        f"compliance {percent(scores.compliance)} of {scores.compliance.of}",
        f"resume {percent(scores.resume)}",
    ]
    if results.partial:
        parts.append("partial run")
    message = " · ".join(parts)
    left, right = (round(len(text) * _PIXELS_PER_LETTER) + _PADDING for text in (label, message))
    return _TEMPLATES.get_template("badge.svg").render(
        label=label,
        message=message,
        left=left,
        right=right,
        padding=_PADDING,
        colour=_BADGE_COLOURS["unsafe" if unsafe else profile.strictness],
    )
