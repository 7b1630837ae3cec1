from ag_ui_langgraph import LangGraphAgent, add_langgraph_fastapi_endpoint
from fastapi import FastAPI
from graph import build
from langgraph.checkpoint.memory import InMemorySaver

app = FastAPI()
for path, outcome in (("/", True), ("/older", False)):
    agent = LangGraphAgent(
        name="desk", graph=build(InMemorySaver()), emit_interrupt_outcome=outcome
    )
    add_langgraph_fastapi_endpoint(app, agent, path)
