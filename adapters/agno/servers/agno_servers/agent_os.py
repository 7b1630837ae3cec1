"""Serves `gates/agent_os.py` with `AgentOS.serve`, on a SQLite database."""

from agno.agent import Agent
from agno_recipes.members import Members

from hitlbench_clients import AgentOs
from hitlbench_clients.served import HOST, InThread, Served, naming_threads
from hitlbench_shim import Recipe, Setup

from .gates.agent_os import agent_os


def build(setup: Setup) -> Recipe:
    agent = Members(setup).root
    assert isinstance(agent, Agent)
    server = agent_os(agent)
    app = naming_threads(server.get_app())
    serve = InThread(lambda port: server.serve(app, host=HOST, port=port))  # type: ignore[arg-type]
    return Served(setup, AgentOs(agent.id), serve)
