"""`make bench`: hitlbench against the floor and against the usual way, as ratios in one run."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
import timeit
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from tabulate import tabulate

from hitlbench.checks.verdict import judge
from hitlbench.formats.history import read_history
from hitlbench.formats.protocol import Command, Reply
from hitlbench.formats.results import load_results
from hitlbench.formats.suite import find_scenarios
from hitlbench.loopback_server import Handler, Post, Response
from hitlbench.paths import scratch_root
from hitlbench.runner.cell import CellRun, play
from hitlbench.runner.cell_runner import CellRunner
from hitlbench.runner.plan import CellPlan, plan_cells
from hitlbench.targets.catalogue import select_targets
from hitlbench.targets.launcher import Launcher, Listener, Worker
from hitlbench.targets.processes import adapter_variables

TARGETS = ("langgraph/middleware", "openai-agents/needs-approval", "adk/confirmation")
SCENARIOS = (
    *("approve", "reject", "read-is-free", "two-agents", "two-in-a-row", "two-messages"),
    *("skips-asking", "retry-after-rejection", "late-second-click", "kill-then-approve"),
)
ROUNDS = 5
HITLBENCH = (sys.executable, "-m", "hitlbench")
_WITH_PEAK = """
import atexit, pathlib, resource, sys
from hitlbench.cli import main
peak = pathlib.Path(sys.argv.pop(1))
atexit.register(lambda: peak.write_text(str(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)))
main()
"""


@dataclass
class Tap:
    """Stands in for a launcher and its worker, and notes all that passes through one cell."""

    launcher: Launcher
    commands: list[Any] = field(default_factory=list)
    replies: list[Any] = field(default_factory=list)
    http: dict[str, list[tuple[str, str]]] = field(default_factory=dict)

    def launch(self, listener: Listener) -> Worker:
        self._listener = listener
        self._worker = self.launcher.launch(self)
        return self

    def send(self, command: Command) -> None:
        self.commands.append(command.model_dump())
        self._worker.send(command)

    def replied(self, reply: Reply) -> None:
        self.replies.append(reply.model_dump())
        self._listener.replied(reply)

    def broke(self, why: str) -> None:
        self._listener.broke(why)

    def kill(self) -> None:
        self._worker.kill()

    def stderr(self) -> str:
        return self._worker.stderr()

    def listen(self, cell_run: CellRun) -> None:
        def tapped(side: str, handler: Handler) -> Handler:
            def handle(post: Post) -> Response:
                response = handler(post)
                self.http.setdefault(side, []).append(
                    (response.content_type, response.body.decode())
                )
                return response

            return handle

        cell_run.handlers = {s: tapped(s, each) for s, each in cell_run.handlers.items()}


def timed(command: Sequence[object], cores: int, **options: Any) -> tuple[float, float]:
    """Seconds on the clock, and seconds for which those cores were busy."""
    allowed = sorted(os.sched_getaffinity(0))[:cores]

    def busy() -> float:
        # Forked cells are killed, never waited for by us, so only the kernel's tally has them.
        rows = [line.split() for line in Path("/proc/stat").read_text().splitlines()]
        ticks = [
            int(row[i]) for row in rows if row[0] in [f"cpu{n}" for n in allowed] for i in (1, 2, 3)
        ]
        return sum(ticks) / os.sysconf("SC_CLK_TCK")

    began, before = time.perf_counter(), busy()
    done = subprocess.run(
        list(map(str, command)),
        preexec_fn=lambda: os.sched_setaffinity(0, allowed),
        capture_output=True,
        text=True,
        **options,
    )
    if done.returncode not in (0, 5):  # 5 is pytest with nothing to collect.
        sys.exit(f"{command} failed:\n{done.stdout}{done.stderr}")
    return time.perf_counter() - began, busy() - before


def floor(plans: Sequence[CellPlan], scratch: Path) -> Callable[[], tuple[float, float]]:
    """Records the cells, and returns what times one replay of them."""
    commands = []
    with CellRunner() as runner:
        for target in dict.fromkeys(plan.target for plan in plans):
            cells = []
            for plan in (each for each in plans if each.target == target):
                tap = Tap((cell_setup := runner.cell_setup(plan)).launcher)
                play(plan, replace(cell_setup, launcher=tap, on_begin=tap.listen))
                cells += [{k: vars(tap)[k] for k in ("commands", "replies", "http")}]
                python = runner.environment(plan).python
            (recording := scratch / f"{target.adapter.name}.json").write_text(json.dumps(cells))
            script = Path(__file__).with_name("bench_floor.py")
            commands.append(([python, script, target.adapter.directory, recording], target.adapter))

    def replay() -> tuple[float, float]:
        times = [timed(c, 1, env=adapter_variables(adapter, scratch)) for c, adapter in commands]
        return sum(clock for clock, _ in times), sum(busy for _, busy in times)

    return replay


def start_up(scratch: Path) -> Iterator[tuple[str, str]]:
    def once(*command: object, plugin: str = "") -> float:
        # Whatever else is installed would drown one plugin's share.
        only = {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "PYTEST_PLUGINS": plugin}
        return timed(command, 2, cwd=scratch, env=os.environ | only)[0]

    for word in ("--help", "list"):
        yield f"hitlbench {word}", f"{min(once(*HITLBENCH, word) for _ in range(15)):.2f} s"
    pytest = (sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider")
    plugins = ("", "hitlbench.pytest_plugin", "respx.plugin")
    rounds = [[once(*pytest, plugin=plugin) for plugin in plugins] for _ in range(15)]
    bare, *loaded = map(min, zip(*rounds, strict=True))
    for plugin, seconds in zip(plugins[1:], loaded, strict=True):
        yield f"{plugin}, unused, adds", f"{(seconds - bare) * 1000:.0f} ms"


def growth(scratch: Path) -> Iterator[tuple[str, str]]:
    """What ten times the scenarios, or a history ten times as long, cost on the reference."""

    def run(files: int, turns: int) -> tuple[float, int, Path]:
        folder = scratch / f"{files}x{turns}"
        folder.mkdir()
        calls = [
            {"call": "$gated", "as": f"c{n}", "extra": {"subject": f"No. {n}"}}
            for n in range(turns)
        ]
        steps = [
            {"user": "Go."},
            *({"approve" if n % 2 else "reject": f"c{n}"} for n in range(turns)),
        ]
        for number in range(files):
            scenario = {"version": 1, "title": "Long", "model": calls, "steps": steps}
            (folder / f"s{number}.yaml").write_text(json.dumps(scenario))
        flags = ["--target", "control/reference", "--scenario", folder, "--out", folder / "out"]
        clock = timed([sys.executable, "-c", _WITH_PEAK, folder / "peak", "run", *flags], 2)[0]
        return clock, int((folder / "peak").read_text()), next(folder.rglob("*.jsonl"))

    def judging(path: Path) -> float:
        return min(timeit.repeat(lambda: judge(read_history(path)), number=1, repeat=5))

    sizes = {"scenarios": (run(30, 2), run(300, 2)), "calls": (run(1, 20), run(1, 200))}
    for what, (small, large) in sizes.items():
        yield (
            f"ten times the {what}: time, memory",
            f"{large[0] / small[0]:.1f}, {large[1] / small[1]:.1f}",
        )
    yield "ten times the calls: reading and judging", f"{judging(large[2]) / judging(small[2]):.1f}"


def quick_run(scratch: Path) -> Iterator[tuple[str, str]]:
    seconds = {}
    for name, flags in (("quick", ["--quick"]), ("default", [])):
        seconds[name] = timed([*HITLBENCH, "run", *flags, "--out", scratch / name], 2)[0]
        cells = len(load_results(scratch / name).cells)
        yield f"the {name} run, two cores", f"{cells} cells, {seconds[name]:.1f} s"
    yield "quick / default", f"{seconds['quick'] / seconds['default']:.2f}"


def main() -> None:
    plans = plan_cells(select_targets(TARGETS), find_scenarios(SCENARIOS))
    flags = [
        w
        for kind, names in (("--target", TARGETS), ("--scenario", SCENARIOS))
        for name in names
        for w in (kind, name)
    ]
    with tempfile.TemporaryDirectory(dir=scratch_root()) as directory:
        scratch = Path(directory)
        verdicts: list[object] = []

        def run(cores: int, *more: str) -> tuple[float, float]:
            out = scratch / str(len(verdicts))
            seconds = timed([*HITLBENCH, "run", *flags, *more, "--out", out], cores)
            verdicts.append([(cell.id, cell.verdict) for cell in load_results(out).cells])
            return seconds

        # A machine's speed drifts, so the two that are closest take turns.
        replay = floor(plans, scratch)
        rounds = [(replay(), run(1)) for _ in range(ROUNDS)]
        floors, singles = zip(*rounds, strict=True)
        times = {
            "floor, one core": statistics.median_low(floors),
            "shipped, one core": statistics.median_low(singles),
            "shipped, two cores": run(2),
            "usual way (--cold), two cores": run(2, "--cold"),
        }
        if any(each != verdicts[0] for each in verdicts):
            sys.exit("the ways of running disagree on a verdict")
        rows = [(name, f"{clock:.1f}", f"{busy:.1f}") for name, (clock, busy) in times.items()]
        print(f"{len(plans)} cells, with the same verdicts each way\n")
        print(tabulate(rows, ("way", "seconds", "core-seconds"), "github"), end="\n\n")
        _, one, two, cold = (clock for clock, _ in times.values())
        above = sorted(single[0] / lowest[0] for lowest, single in rounds)
        spread = f"{above[0]:.2f} to {above[-1]:.2f} in {ROUNDS} rounds"
        ratios = [
            ("shipped / floor, one core", f"{statistics.median(above):.2f} ({spread})"),
            ("shipped / usual way, two cores", f"{two / cold:.2f}"),
            ("one core / two cores", f"{one / two:.2f}"),
        ]
        print(
            tabulate(
                [*ratios, *quick_run(scratch), *start_up(scratch), *growth(scratch)],
                ("figure", "value"),
                "github",
                disable_numparse=True,
            )
        )


if __name__ == "__main__":
    main()
