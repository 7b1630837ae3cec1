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


@pytest.fixture(scope="session")
def runner():
    with CellRunner() as shared:
        yield shared
