"""The world's HTTP routes."""

from collections.abc import Callable

from pydantic import ValidationError

from hitlbench.formats.base import Args, Record
from hitlbench.formats.document import explain
from hitlbench.loopback_server import Post, Response
from hitlbench.world.ledger import ToolFailed, World
from hitlbench.world.mcp import McpServer


class ToolPost(Record):
    tool: str
    args: Args
    thread: str | None = None
    key: str | None = None


class WorldServer:
    def __init__(self, world: World, thread_named: Callable[[str | None], str | None]) -> None:
        self._world = world
        self._thread_named = thread_named
        self._mcp = McpServer(world)

    def __call__(self, post: Post) -> Response:
        route = post.path.strip("/")
        if route == "mcp":
            return self._mcp(post)
        try:
            said = ToolPost.model_validate(post.body)
        except ValidationError as error:
            return Response.error(explain(error, ToolPost))
        call = (self._thread_named(said.thread), said.tool, said.args)
        if route in ("lookup", "leave"):
            call_order = self._world.call_order
            (call_order.lookup if route == "lookup" else call_order.leave)(*call)
            return Response.json({"result": ""})
        if said.tool not in self._world.app.tools:
            return Response.error(f'the app has no tool "{said.tool}"')
        if route not in ("effect", "prepare"):
            return Response.error(f'the world has no route "{route}"', 404)
        try:
            result = self._world.effect(
                *call, key=said.key, preparing=route == "prepare", caller_left=post.caller_left
            )
        except ToolFailed as failure:
            return Response.error(str(failure), 503)
        return Response.json({"result": result})
