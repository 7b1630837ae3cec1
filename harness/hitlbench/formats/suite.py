"""Finds apps and scenarios: those that are bundled, by name, and anyone's, by path."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from hitlbench.errors import InputError, suggest
from hitlbench.formats.app import App, load_app
from hitlbench.formats.binding import bind
from hitlbench.formats.bound_scenario import BoundScenario
from hitlbench.formats.bundled import YAML_ENDINGS, bundled_apps, bundled_scenarios, yaml_files_in
from hitlbench.formats.document import Document, read_yaml
from hitlbench.formats.scenario import SCENARIO_VERSION, Scenario
from hitlbench.paths import SCENARIOS


@dataclass(frozen=True)
class NamedApp:
    name: str
    app: App


@dataclass(frozen=True)
class ScenarioFile:
    name: str
    scenario: Scenario
    app: NamedApp
    document: Document

    @property
    def bundled(self) -> bool:
        return SCENARIOS in self.document.path.parents

    def bound(self, app: App | None = None, *, flat: bool = False) -> BoundScenario:
        return bind(self.scenario, app or self.app.app, flat=flat, error_at=self.document.error)


@cache
def _bundled_app(name: str) -> App:
    return load_app(bundled_apps()[name])


def find_app(word: str, beside: Path = Path()) -> NamedApp:
    if word in bundled_apps():
        return NamedApp(word, _bundled_app(word))
    if Path(word).suffix.lower() not in YAML_ENDINGS:
        raise InputError(f'there is no app "{word}"{suggest(word, bundled_apps())}')
    return NamedApp(Path(word).stem, load_app(beside / word))


def app_reference(word: str) -> str:
    """How a file that is written elsewhere should name the app."""
    return word if word in bundled_apps() else str(Path(word).resolve())


def load_scenario(path: Path, app: NamedApp | None = None) -> ScenarioFile:
    """Read a scenario and check it against its own app, or against the one given."""
    document = read_yaml(path)
    scenario = document.parse(Scenario, version=SCENARIO_VERSION)
    try:
        app = app or find_app(scenario.app, path.parent)
    except InputError as error:
        raise document.error(("app",), str(error)) from None
    file = ScenarioFile(path.stem, scenario, app, document)
    file.bound()
    return file


def scenario_paths(words: Iterable[str] = ()) -> list[Path]:
    """Finds scenario files. Each word is a scenario's name, a family's, a file or a folder. None
    means the suite."""
    paths = [path for word in words for path in _paths_for(word)] or bundled_scenarios().values()
    by_name: dict[str, Path] = {}
    for path in paths:
        if (other := by_name.setdefault(path.stem, path)).resolve() != path.resolve():
            raise InputError(f'{path} and {other} would both be named "{path.stem}"; rename one')
    return list(by_name.values())


def find_scenarios(words: Iterable[str] = ()) -> list[ScenarioFile]:
    return [load_scenario(path) for path in scenario_paths(words)]


def _paths_for(word: str) -> list[Path]:
    suite = bundled_scenarios()
    families = {path.parent.name for path in suite.values()}
    path = Path(word)
    if word in suite:
        return [suite[word]]
    if word in families:
        return [each for each in suite.values() if each.parent.name == word]
    if word and path.is_dir():
        if found := yaml_files_in(path):
            return found
        raise InputError(f"{word}: there is no .yaml or .yml file in this folder")
    if path.is_file() or path.suffix.lower() in YAML_ENDINGS or len(path.parts) > 1:
        return [path]
    hint = suggest(word, [*suite, *families]) or "; `hitlbench list` shows them all"
    raise InputError(f'there is no scenario "{word}"{hint}')
