import subprocess
import sys
from datetime import datetime, timezone
from pathlib import Path

from hitlbench.releases.sample import past_releases

TOOL = Path(__file__).parents[2] / "tools" / "sample_releases.py"


def tool(toy, *releases):
    flags = [word for release in releases for word in ("--release", release)]
    command = [sys.executable, TOOL, "--adapter", toy.directory, "--scenario", "reject", *flags]
    return subprocess.run(command, capture_output=True, text=True, timeout=300)


def test_the_sample_is_what_was_newest_at_each_quarter_of_the_year(toy):
    # The first of the four dates is before any release.
    sample = past_releases("toygate", datetime(2024, 12, 15, tzinfo=timezone.utc), 4)
    assert sample == ["toygate==1.1", "toygate==1.4", "toygate==2.0"]


def test_a_release_that_does_not_start_fails_the_sample(toy):
    done = tool(toy, "1.3")
    assert done.returncode == 1
    assert "toygate==1.3: toy/gate reject (tool): error: " in done.stdout


def test_a_violation_and_a_release_that_predates_the_recipe_do_not(toy):
    manifest = toy.directory / "adapter.yaml"
    manifest.write_text(manifest.read_text().replace("kind:", 'since: {toygate: "1.1"}, kind:'))
    done = tool(toy, "1.0", "1.1")
    assert done.returncode == 0, done.stderr
    older, faulty = done.stdout.splitlines()
    assert older.endswith("unsupported: This needs toygate 1.1 or newer, not 1.0.")
    assert faulty.endswith("violated (overruled-rejection)")
