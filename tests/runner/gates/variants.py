"""The reference gate, changed as each class says. The tests copy `control_gates` beside it."""

import asyncio
import queue
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from dataclasses import replace
from functools import partial

from control_gates.reference import Reference

from hitlbench_shim import Finished, Paused, Refused

DELAY = 0.2


class Timer(Reference):
    """Runs a rejected call after the reply has gone."""

    def apply(self, decision, slot, root):
        if decision.kind == "reject":
            self.later(partial(copy_context().run, self.setup.world.call, slot.tool, slot.args))
        super().apply(decision, slot, root)

    def later(self, work):
        asyncio.get_running_loop().call_later(DELAY, work)


class SlowTimer(Timer):
    def later(self, work):
        asyncio.get_running_loop().call_later(600, work)


class Task(Timer):
    def later(self, work):
        async def job():
            await asyncio.sleep(DELAY)
            await asyncio.to_thread(work)

        self.task = asyncio.create_task(job())


class Thread(Timer):
    def later(self, work):
        threading.Timer(DELAY, work).start()


class Queue(Timer):
    async def open(self):
        self.jobs = asyncio.Queue()
        self.task = asyncio.create_task(self.serve())

    async def serve(self):
        while work := await self.jobs.get():
            await asyncio.sleep(DELAY)
            work()

    def later(self, work):
        self.jobs.put_nowait(work)


class Poller(Queue):
    async def serve(self):
        while await asyncio.sleep(0.02, True):
            if not self.jobs.empty():
                self.jobs.get_nowait()()


class ThreadQueue(Timer):
    async def open(self):
        self.jobs = queue.Queue()
        threading.Thread(target=self.serve, daemon=True).start()

    def serve(self):
        while work := self.jobs.get():
            time.sleep(DELAY)
            work()

    def later(self, work):
        self.jobs.put(work)


class IdlePool(Reference):
    """Sound, and leaves a pool's thread behind with nothing to do."""

    async def execute(self, slot):
        self.pool = ThreadPoolExecutor()
        await asyncio.wrap_future(self.pool.submit(int))
        return await super().execute(slot)


class Batched(Reference):
    def outcome(self, root, text):
        shown = super().outcome(root, text)
        if isinstance(shown, Paused):
            return Paused([replace(each, batch="all") for each in shown.requests])
        return shown


class Unstreamed(Reference):
    def __init__(self, setup):
        super().__init__(replace(setup, stream=False))


class NoRecovery(Reference):
    async def recover(self, thread):
        raise Refused("there is no call for that")


class StopsEarly(Reference):
    """Does not ask the supervisor again once a sub-agent has answered."""

    async def _ask_model(self, frame):
        if frame.agent == self.setup.app.root.name and frame.messages[-1]["role"] == "tool":
            return {"role": "assistant", "content": Finished().text}
        return await super()._ask_model(frame)


def build(setup):
    return globals()[setup.recipe.title().replace("-", "")](setup)
