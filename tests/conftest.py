import pytest
from hypothesis import HealthCheck, settings

from hitlbench.runner.cell_runner import CellRunner

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--further", action="store_true", help="also run the tests marked `further`")


def pytest_runtest_setup(item):
    if item.get_closest_marker("further") and not item.config.getoption("further"):
        pytest.skip("installs a further framework or a server, or takes long; add --further")


@pytest.fixture(scope="session")
def runner():
    with CellRunner() as shared:
        yield shared
