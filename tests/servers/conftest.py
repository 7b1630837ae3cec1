import pytest

from hitlbench.targets.node import NODE_NEEDED, find_node
from servers.real_servers import RealServers, ai_sdk_app


@pytest.fixture(scope="session")
def node():
    return find_node() or pytest.skip(f"Node {NODE_NEEDED} is not installed")


@pytest.fixture(scope="session")
def ai_sdk(node, tmp_path_factory):
    """The command that starts the app on the AI SDK."""
    return ai_sdk_app(node, tmp_path_factory.mktemp("ai-sdk"))


@pytest.fixture(scope="module")
def servers(tmp_path_factory):
    with RealServers(tmp_path_factory.mktemp("servers")) as started:
        yield started
