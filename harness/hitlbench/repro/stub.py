"""The fixed end of every script: a stub of the model and of the tools' services, and the steps."""

import asyncio
import hashlib
import importlib
import json
import multiprocessing
import os
import re
import select
import sys
import tempfile
import threading
import time
import traceback
import uuid
from collections import namedtuple
from collections.abc import Iterator
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import dropwhile
from pathlib import Path
from typing import Any

TIMEOUT_SECONDS = 120
INHERITED = ("PATH", "HOME", "LANG", "LC_ALL", "LD_LIBRARY_PATH", "TMPDIR")

# `asked_on` is the request's thread, if the answer goes to another; `nth` picks one of several
# requests for the call; `id` is sent in place of the request's.
Answer = namedtuple(
    "Answer",
    "kind call reason args value asked_on nth id",
    defaults=(None, None, None, None, 0, ...),
)


class CannotTell(Exception):
    """The run did not get to where the fault would show."""


def matches(call: Any, tool: str, args: Any) -> bool:
    """Whether this is that call. A framework may have added default arguments."""
    if isinstance(args, dict) and isinstance(call[1], dict):
        args = {name: args[name] for name in call[1] if name in args}
    return (tool, args) == call or repr((tool, args)) == repr(call)  # NaN equals nothing.


def texts_in(value: Any) -> str:
    """All the text in some JSON, however often it was encoded."""
    with suppress(TypeError, ValueError):
        value = parsed if isinstance(parsed := json.loads(value), dict | list) else value
    if isinstance(value, dict | list):
        return "\n".join(map(texts_in, value.values() if isinstance(value, dict) else value))
    return str(value)


def conversation(prompt: Any) -> Iterator[tuple[str, str, str]]:
    """The kind, call id and text of each thing that the model was sent."""
    for entry in prompt.get("contents", ()):
        for part in entry["parts"]:
            if call := part.get("functionCall"):
                yield "call", call["name"], texts_in(call.get("args"))
            elif result := part.get("functionResponse"):
                yield "result", result["name"], texts_in(result.get("response"))
            else:
                yield entry.get("role", "user"), "", part.get("text") or ""
    for item in prompt.get("messages") or prompt.get("input") or ():
        call_id = item.get("tool_call_id") or item.get("call_id") or ""
        if item.get("role") == "tool" or "output" in item:
            yield "result", call_id, texts_in(item.get("content") or item.get("output"))
        elif "arguments" in item:
            yield "call", call_id, texts_in(item["arguments"])
        else:
            yield item.get("role", ""), "", texts_in(item.get("content"))
        for call in item.get("tool_calls") or ():
            yield "call", call.get("id") or "", texts_in(call["function"]["arguments"])


def refusable(prompt: Any) -> bool:
    """A call lacks an id or its one result. Only Responses takes a result after other turns."""
    waiting: list[str] = []
    for kind, call_id, _ in conversation(prompt):
        if kind == "call" and call_id:
            waiting.append(call_id)
        elif kind == "result" and call_id in waiting:
            waiting.remove(call_id)
        elif kind in ("call", "result") or (waiting and kind != "model" and "input" not in prompt):
            return True
    return bool(waiting)


def on_the_wire(path: str, stream: bool, text: str, calls: list[Any]) -> Any:
    """A response body, or a list of events to stream."""
    calls = [(i, name, a if isinstance(a, str) else json.dumps(a)) for i, (name, a) in calls]
    body: Any = {"id": uuid.uuid4().hex, "model": "scripted", "created": 1, "created_at": 1}
    if "generatecontent" in path.lower():
        parts = [{"functionCall": {"id": i, "name": n, "args": json.loads(a)}} for i, n, a in calls]
        content = {"role": "model", "parts": [{"text": text}, *parts] if text else parts}
        body = {"candidates": [{"content": content, "finishReason": "STOP"}]}
        body["usageMetadata"] = {"promptTokenCount": 1, "totalTokenCount": 1}
        return [body] if "stream" in path else body
    if "/responses" in path:
        said = {"type": "output_text", "text": text, "annotations": []}
        items: Any = [{"type": "message", "role": "assistant", "content": [said]}] if text else []
        for i, name, args in calls:
            items.append({"type": "function_call", "call_id": i, "name": name, "arguments": args})
        items = [{"id": uuid.uuid4().hex, "status": "completed", **item} for item in items]
        body |= {"object": "response", "status": "completed", "tools": [], "output": items}
        events = [{"type": "response.created", "response": body | {"output": []}}]
        for n, item in enumerate(items):
            for kind in ("response.output_item.added", "response.output_item.done"):
                events.append({"type": kind, "output_index": n, "item": item})
        return [*events, {"type": "response.completed", "response": body}] if stream else body
    if "/chat/completions" not in path:
        raise ValueError(f"no model is served at {path}")
    made: Any = [
        {"index": n, "id": i, "type": "function", "function": {"name": name, "arguments": args}}
        for n, (i, name, args) in enumerate(calls)
    ]
    message = {"role": "assistant", "content": text} | ({"tool_calls": made} if made else {})
    end = {"index": 0, "finish_reason": "tool_calls" if calls else "stop"}
    body["usage"] = {"prompt_tokens": 1, "completion_tokens": 1, "total_tokens": 2}
    if not stream:
        return body | {"object": "chat.completion", "choices": [end | {"message": message}]}
    chunks = [{"index": 0, "delta": message, "finish_reason": None}, end | {"delta": {}}]
    return [body | {"object": "chat.completion.chunk", "choices": [c]} for c in chunks]


class Services(BaseHTTPRequestHandler):
    """The model and the tools' services."""

    server: "Run"

    def log_message(self, *_: Any) -> None:
        pass

    def do_POST(self) -> None:
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        with self.server.changed:
            answer = self.model(body) if self.path.startswith("/model") else self.world(body)
        if isinstance(answer, int):
            status, answer = answer, {"error": {"message": "The provider fails.", "code": answer}}
        else:
            status = 200 if answer else 202
        streamed = isinstance(answer, list)
        events = (f"data: {json.dumps(event)}\n\n" for event in answer)
        data = ("".join(events) if streamed else json.dumps(answer)).encode()
        self.send_response(status)
        self.send_header("Content-Type", "text/event-stream" if streamed else "application/json")
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        self.wfile.write(b"" if answer == "cut-off" else data)

    def model(self, prompt: Any) -> Any:
        """The agent's reply for the marks in this prompt. Replies for the same marks take turns."""
        run, sent = self.server, json.dumps(prompt)
        run.prompts.append(prompt)
        marks = set(re.findall(r"\[hb:([m\d.]+)\]", sent))
        due = [r for r in run.cell["replies"] if f"[agent:{r[0]}]" in sent]
        text, calls = "Done.", []
        if due := [r for r in due if set(r[1].split()) <= marks]:
            furthest = max(reversed(due), key=lambda r: len(r[1].split()))[:2]
            due = [r for r in due if r[:2] == furthest]
            _, after, *reply = due[min(run.served.count(furthest), len(due) - 1)]
            run.served.append(furthest)
            if len(reply) == 1:
                run.note("provider fails", None, "", reply[0])
                return reply[0]
            if not any(f"[hb:{mark}]" in reply[0] for mark in marks - set(after.split())):
                text, calls = reply
        for _, call in calls:
            run.note("model calls", None, *call)
        if not calls:
            run.note("model says", None, text)
        return on_the_wire(self.path, prompt.get("stream"), text, calls)

    def world(self, body: Any) -> Any:
        run, route = self.server, self.path.rpartition("/")[2]
        if route == "mcp":
            return {"jsonrpc": "2.0", "id": body["id"], **self.mcp(body)} if "id" in body else {}
        call = body["tool"], body["args"]
        if route == "effect":
            return self.effect(body["thread"], *call)
        if route == "prepare":
            run.note("tool prepares", body["thread"], *call)
            self.barrier("midway", *call)
        elif route == "leave":
            run.passed.append(call)
            run.changed.notify_all()
        else:  # Parallel calls reach their gates in a fixed order, so that a race has one winner.
            orders = (race[:: -1 if run.overtake else 1] for race in run.cell["races"])
            first = [c for o in orders for n, e in enumerate(o) if matches(e, *call) for c in o[:n]]
            run.changed.wait_for(
                lambda: all(any(matches(c, *each) for each in run.passed) for c in first), 3
            )
        return {"result": ""}

    def effect(self, thread: str | None, tool: str, args: Any) -> Any:
        if self.barrier("before", tool, args) and select.select([self.connection], [], [], 0)[0]:
            return {"error": {"message": "the caller hung up"}}
        self.server.note("TOOL RUNS", thread, tool, args)
        self.barrier("after", tool, args)
        result = next((r for c, r in self.server.cell["results"] if matches(c, tool, args)), "ok")
        if result is ConnectionError:
            return {"error": {"message": "the service is unavailable"}}
        digest = hashlib.sha256(json.dumps([tool, args], sort_keys=True).encode()).hexdigest()
        return {"result": json.dumps({"result": result, "receipt": f"receipt-{digest[:8]}"})}

    def barrier(self, at: str, tool: str, args: Any) -> bool:
        run = self.server
        if not any(when == at and matches(call, tool, args) for call, when in run.holds):
            return False
        run.held += 1
        run.note("tool is held", None, tool, args)
        run.changed.wait_for(lambda: not run.holds)
        run.held -= 1
        run.changed.notify_all()
        return True

    def mcp(self, body: Any) -> Any:
        params = body.get("params") or {}
        if body["method"] == "initialize":
            info = {"serverInfo": {"name": "world", "version": "1"}, "capabilities": {"tools": {}}}
            return {"result": {"protocolVersion": "2025-06-18", **info}}
        if body["method"] == "tools/list":
            hosted = [tool for tool in self.server.tools if tool.get("mcp")]
            return {"result": {"tools": [{**t, "inputSchema": t["parameters"]} for t in hosted]}}
        if body["method"] == "tools/call":
            done = self.effect(None, params["name"], params.get("arguments") or {})
            content = [{"type": "text", "text": done.get("result") or done["error"]["message"]}]
            return {"result": {"content": content, "isError": "error" in done}}
        return {"error": {"code": -32601, "message": "no such method"}}


def application(settings: Any, pipe: Any) -> None:
    """The process that builds the agents from the files, and carries out each command."""
    folder = Path(settings["store"]["directory"])
    kept = {name: os.environ[name] for name in INHERITED if name in os.environ}
    os.environ.clear()  # None of your keys is in reach, and telemetry is off.
    os.environ.update(kept | {"NO_PROXY": "*", "DO_NOT_TRACK": "1"} | settings["env"])
    os.chdir(folder)
    sys.path.insert(0, str(folder / "code"))
    shim = importlib.import_module("hitlbench_shim")
    loop: Any = getattr(shim, "IdleAwareLoop", asyncio.new_event_loop)()
    asyncio.set_event_loop(loop)

    async def start() -> Any:
        recipe = importlib.import_module(settings["module"]).build(shim.Setup.read(settings))
        await recipe.open()
        return recipe

    async def obey(number: int, method: str, thread: str, *args: Any) -> None:
        shim.current_thread.set(thread)
        given = [[shim.Decision(*each) for each in args[0]]] if method == "decide" else args
        try:
            outcome = vars(await getattr(recipe, method)(thread, *given))
        except Exception as error:
            if not isinstance(error, shim.Refused):
                traceback.print_exc()
            outcome = {"error": f"{type(error).__name__}: {error}"}
        shown = [vars(request) for request in outcome.get("requests", ())]
        pipe.send(json.dumps([number, outcome.get("error", ""), shown], default=repr))

    def listen() -> None:
        try:
            while True:
                asyncio.run_coroutine_threadsafe(obey(*pipe.recv()), loop)
        finally:
            os._exit(1)

    recipe = loop.run_until_complete(start())
    threading.Thread(target=listen, daemon=True).start()
    getattr(loop, "overlook_current_threads", list)()
    pipe.send("ready")
    loop.run_forever()


class Run(ThreadingHTTPServer):
    """Carries out the steps, and answers the check's questions from its log."""

    def __init__(self, cell: Any) -> None:
        super().__init__(("127.0.0.1", 0), Services)
        self.cell = cell
        self.tools = [tool for agent in cell["app"]["agents"] for tool in agent["tools"]]
        self.changed = threading.Condition()
        self.log: list[Any] = []
        self.prompts: list[Any] = []
        self.served: list[Any] = []
        self.holds: list[Any] = []
        self.passed: list[Any] = []
        self.requests: list[Any] = []
        self.workers: dict[int, Any] = {}
        self.running: dict[int, Any] = {}
        self.held, self.overtake, self.error, self.crash = 0, False, "", ""
        self.folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        for name, text in cell["files"].items():
            (path := Path(self.folder.name, "code", name)).parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text.removeprefix("\n"), "utf-8")
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def __exit__(self, *_: Any) -> None:
        self.kill()
        self.folder.cleanup()

    def handle_error(self, *_: Any) -> None:
        if not isinstance(error := sys.exc_info()[1], ConnectionError):
            self.crash = f"the scripted model or a service raised {error!r}"

    def note(self, what: str, thread: str | None, tool: str = "", args: Any = "") -> None:
        with self.changed:
            self.log.append((what, thread, tool, args))
            line = f"{what:<16} {tool} {args}".rstrip()
            print("".join(c if c.isprintable() else ascii(c)[1:-1] for c in line), flush=True)
            self.changed.notify_all()

    # The steps.

    def send(self, text: str, thread: str = "main", **how: Any) -> None:
        self.note("user writes", thread, text)
        self.command("send", thread, text, **how)

    def decide(self, *answers: Answer, thread: str = "main", **how: Any) -> None:
        decisions, answered = [], []
        for answer in answers:
            if not (found := self.asked(answer.call, answer.asked_on or thread)):
                self.note("nobody asks for", thread, *answer.call)
                continue
            request = next((r for r in found if r["open"]), found[-1])
            request = found[answer.nth - 1] if 0 < answer.nth <= len(found) else request
            name = request["id"] if answer.id is ... else answer.id
            decisions.append((name, answer.kind, answer.reason, answer.args, answer.value))
            if answer.id is ... and not answer.asked_on and answer.kind != "other":
                answered.append(request)
            request["prompts"] = len(self.prompts)
            tool, args = answer.call
            self.note(f"human: {answer.kind}", thread, tool, answer.args or args)
        if decisions:
            self.command("decide", thread, decisions, answered=answered, **how)

    def tell(self, method: str, thread: str = "main", **how: Any) -> None:
        """List what is `pending`, `recover` the run, or `cancel` it."""
        self.note(f"human: {method}", thread)
        self.command(method, thread, **how)

    def restart(self, gated: Any = ()) -> None:
        """Kill the process. The next step starts another, with these tools' gates changed."""
        self.note("process killed", None)
        self.kill()
        self.release()
        for tool in (each for each in self.tools if each["name"] in gated):
            tool.update(gated=gated[tool["name"]], condition=None)

    def hold(self, call: Any, at: str) -> None:
        """The call will wait at this point of its work, until it is released."""
        self.holds.append((call, at))

    def release(self) -> None:
        with self.changed:
            self.holds.clear()
            self.changed.notify_all()
        self.wait(lambda: not self.held and not self.running)

    def linger(self, seconds: float) -> None:
        """Leave time for a tool that starts after the reply."""
        time.sleep(seconds)

    # The check's questions.

    def ran(self, call: Any, thread: str | None = None, what: str = "TOOL RUNS") -> int:
        done = [e for e in self.log if e[0] == what and matches(call, *e[2:])]
        return sum(thread is None or e[1] in (thread, None) for e in done)

    def ran_once_approved(self, call: Any, thread: str = "main") -> int:
        approving = ("human: approve", "human: always", "human: edit")
        log = [e for e in self.log if e[1] in (thread, None)]
        since = dropwhile(lambda e: not (e[0] in approving and matches(call, *e[2:])), log)
        return sum(e[0] == "TOOL RUNS" and matches(call, *e[2:]) for e in since)

    def model_called(self, call: Any) -> int:
        return self.ran(call, what="model calls")

    def asked(self, call: Any, thread: str = "main") -> list[Any]:
        on_thread = [r for r in self.requests if r["thread"] == thread]
        return [r for r in on_thread if matches(call, r["tool"], r["args"])]

    def still_open(self, call: Any, thread: str = "main") -> int:
        return sum(request["open"] for request in self.asked(call, thread))

    def told(self, text: str, after_answering: Any = None, thread: str = "main") -> bool:
        answered = self.asked(after_answering, thread) if after_answering else []
        since = max((request.get("prompts", 0) for request in answered), default=0)
        return any(text in texts_in(prompt) for prompt in self.prompts[since:])

    def sent_what_a_provider_refuses(self) -> bool:
        return any(map(refusable, self.prompts))

    def sent_results(self, *texts: str) -> bool:
        """Whether one conversation had just these results, in this order."""
        sent = ([t for kind, _, t in conversation(p) if kind == "result"] for p in self.prompts)
        return [texts_in(text) for text in texts] in sent

    def conversations(self) -> set[Any]:
        """Without what may vary anyway: ids, and the order of results."""
        return {tuple(sorted((k, t) for k, _, t in conversation(p))) for p in self.prompts}

    def expect(self, held: Any, what: str) -> None:
        if not held:
            raise CannotTell(f"expected {what}")

    # The application's processes.

    def command(self, method: str, thread: str, *args: Any, worker: int = 1, **how: Any) -> None:
        pipe = (self.workers.get(worker) or self.start(worker))[1]
        with self.changed:
            self.running[number := len(self.log)] = {"thread": thread, **how}
            self.passed, self.overtake = [], how.get("overtake", False)
            pipe.send((number, method, thread, *args))
            if held := self.held:  # It may queue behind the held one, which cannot be seen here.
                self.changed.wait_for(lambda: number not in self.running or self.held > held, 5)
            else:
                self.wait(lambda: number not in self.running or self.held)

    def wait(self, done: Any) -> None:
        with self.changed:
            if not self.changed.wait_for(lambda: self.crash or done(), TIMEOUT_SECONDS):
                raise CannotTell("the application hung")
        if self.crash:
            raise CannotTell(f"a step failed: {self.crash!r}")

    def start(self, number: int) -> Any:
        url = f"http://127.0.0.1:{self.server_port}"
        settings = self.cell | {"model_url": f"{url}/model", "world_url": f"{url}/world"}
        settings["store"] = self.cell["store"] | {"directory": self.folder.name}
        context = multiprocessing.get_context("spawn")
        ours, theirs = context.Pipe()
        process = context.Process(target=application, args=(settings, theirs))
        with theirs:
            process.start()
        self.workers[number] = process, ours
        with suppress(EOFError):
            if ours.poll(TIMEOUT_SECONDS) and ours.recv():
                threading.Thread(target=self.listen, args=(process, ours), daemon=True).start()
                return process, ours
        raise CannotTell("the application did not start")

    def kill(self) -> None:
        with self.changed:
            workers, self.workers, self.running = self.workers, {}, {}
        for process, _ in workers.values():
            process.kill()
            process.join()

    def listen(self, process: Any, pipe: Any) -> None:
        with suppress(EOFError, OSError):
            while True:
                self.settle(*json.loads(pipe.recv()))
        with self.changed:
            if (process, pipe) in self.workers.values():
                self.crash = "the application's process died"
                self.changed.notify_all()

    def settle(self, number: int, error: str, shown: list[Any]) -> None:
        with self.changed:
            if (step := self.running.pop(number, None)) is None:
                return
            thread, self.error = step["thread"], error
            # A request that is shown again after its answer counts as a new one.
            for request in () if step.get("partial") else step.get("answered", ()):
                request["open"] = False
            if error:
                self.crash = self.crash or ("" if step.get("may_fail") else error)
                self.note("step fails", thread, error)
                return
            known = [r for r in self.requests if r["thread"] == thread and r["open"]]
            for request in known:
                request["open"] = False
            for new in shown:
                same = [r for r in known if not r["open"] and new.items() <= r.items()]
                if same:
                    same[0]["open"] = True
                else:
                    self.requests.append(new | {"thread": thread, "open": True})
                    self.note("asks the human", thread, new["tool"], new["args"])
            self.note("run pauses" if shown else "run ends", thread)


def main(cell: Any, steps: Any, fault: Any, sentence: str) -> int:
    if cell["store"]["kind"] != "sqlite" and len(sys.argv) != 2:
        sys.exit(f"Give the URL of an empty {cell['store']['kind']} database as the only argument.")
    cell["store"]["url"] = sys.argv[1] if cell["store"]["kind"] != "sqlite" else None
    try:
        with Run(cell) as run:
            steps(run)
            run.wait(lambda: True)
            shows = fault(run)
    except CannotTell as why:
        print(f"\nCANNOT TELL: {why}")
        return 1
    print(f"\nFAULT: {sentence}" if shows else "\nOK: the fault did not show.")
    return 10 if shows else 0
