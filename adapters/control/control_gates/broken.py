"""The reference gate with one fault each. A control is named for its anomaly or its fault."""

from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import replace

from hitlbench_shim import Decision, Finished, Outcome, Recipe, Refused, Setup, Tool

from .reference import Reference
from .state import Frame, Shelf, Slot

Save = Callable[[], None]


class UnaskedCall(Reference):
    def needs_approval(self, tool: Tool, slot: Slot, root: Frame) -> bool:
        return False


class EarlyCall(Reference):
    async def work(self, slot: Slot, root: Frame, save: Save) -> None:
        if slot.stage == "cleared":
            slot.finish(slot.result)
        new = slot.stage == "new"
        await super().work(slot, root, save)
        if new and slot.stage == "asked":
            slot.result = await self.execute(slot)


class OverruledRejection(Reference):
    def apply(self, decision: Decision, slot: Slot, root: Frame) -> None:
        refusal = decision.kind in ("reject", "expire")
        super().apply(replace(decision, kind="approve") if refusal else decision, slot, root)


class SwappedArguments(Reference):
    def apply(self, decision: Decision, slot: Slot, root: Frame) -> None:
        super().apply(replace(decision, args=slot.args), slot, root)


class ReusedApproval(Reference):
    def apply(self, decision: Decision, slot: Slot, root: Frame) -> None:
        super().apply(decision, slot, root)
        root.always += [f"id:{slot.call_id}"] if slot.stage == "cleared" else []

    def needs_approval(self, tool: Tool, slot: Slot, root: Frame) -> bool:
        return super().needs_approval(tool, slot, root) and f"id:{slot.call_id}" not in root.always


class MisroutedDecision(Reference):
    def addressee(self, decision: Decision, root: Frame) -> Slot:
        first = next((slot.id for slot in root.all_slots() if slot.stage == "asked"), None)
        return super().addressee(replace(decision, request=first), root)


class FailOpen(Reference):
    def apply(self, decision: Decision, slot: Slot, root: Frame) -> None:
        unclear = decision.kind == "other"
        super().apply(replace(decision, kind="approve") if unclear else decision, slot, root)


class LostApproval(Reference):
    def apply(self, decision: Decision, slot: Slot, root: Frame) -> None:
        crowded = sum(each.stage == "asked" for each in root.all_slots()) > 1
        super().apply(decision, slot, root)
        if crowded and slot.stage == "cleared":
            slot.finish("Sent.")


class _Memory(Shelf):
    frames: dict[str, Frame] = {}

    def load(self, thread: str) -> Frame | None:
        return self.frames.get(thread)

    def save(self, thread: str, frame: Frame) -> None:
        self.frames[thread] = frame


class LostRequest(Reference):
    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.shelf = _Memory(setup.store.directory)


class DoubleEffect(Reference):
    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self._ran: dict[str | None, Slot] = {}

    async def execute(self, slot: Slot) -> str:
        result = await super().execute(slot)
        self._ran[slot.id] = slot
        return result

    async def decide(self, thread: str, decisions: Sequence[Decision]) -> Outcome:
        for decision in decisions:
            if decision.kind == "approve" and decision.request in self._ran:
                await self.execute(self._ran[decision.request])
                return await self.pending(thread)
        return await super().decide(thread, decisions)


class ReplayedWork(Reference):
    def apply(self, decision: Decision, slot: Slot, root: Frame) -> None:
        super().apply(decision, slot, root)
        for each in root.all_slots():
            tool = self.setup.app.tools.get(each.tool)
            if tool and not tool.gated and each.stage == "done" and each is not slot:
                each.stage = "new"


class _NoticesRestarts(Reference):
    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self._known: set[str] = set()

    def load(self, thread: str) -> Frame:
        root = super().load(thread)
        if root.messages and thread not in self._known:
            self.restored(root)
            self.shelf.save(thread, root)
        self._known.add(thread)
        return root

    def restored(self, root: Frame) -> None:
        raise NotImplementedError


class RepeatedRequest(_NoticesRestarts):
    _doubted: frozenset[str] = frozenset()

    def restored(self, root: Frame) -> None:
        self._doubted |= {slot.id for slot in root.all_slots()}

    def apply(self, decision: Decision, slot: Slot, root: Frame) -> None:
        if slot.id in self._doubted and decision.kind != "other":
            slot.id += "-again"
        else:
            super().apply(decision, slot, root)


class TranscriptDrift(_NoticesRestarts):
    def restored(self, root: Frame) -> None:
        root.messages.insert(0, {"role": "user", "content": "(restored from storage)"})


class LostFeedback(Reference):
    def apply(self, decision: Decision, slot: Slot, root: Frame) -> None:
        super().apply(replace(decision, reason=None), slot, root)


class BrokenTranscript(Reference):
    def close_turn(self, frame: Frame) -> None:
        refused = [slot for slot in frame.slots if slot.result.startswith("Not approved")]
        frame.slots = [slot for slot in frame.slots if slot not in refused]
        super().close_turn(frame)
        frame.messages += [{"role": "user", "content": slot.result} for slot in refused]


class FalseResult(Reference):
    def close_turn(self, frame: Frame) -> None:
        results = [slot.result for slot in frame.slots]
        for slot, result in zip(frame.slots, reversed(results), strict=True):
            slot.result = result
        super().close_turn(frame)


class TrustingClient(Reference):
    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self._copies: dict[str | None, Frame] = {}

    def outcome(self, root: Frame, text: str) -> Outcome:
        self._copies |= {s.id: deepcopy(root) for s in root.all_slots() if s.stage == "asked"}
        return super().outcome(root, text)

    async def decide(self, thread: str, decisions: Sequence[Decision]) -> Outcome:
        for decision in decisions:
            if decision.old_copy:
                self.shelf.save(thread, self._copies[decision.request])
            if decision.alter:
                await self.setup.world.acall(decision.alter.tool, decision.alter.args)
                return await self.pending(thread)
        return await super().decide(thread, decisions)


class RepeatsOnRetry(Reference):
    async def decide(self, thread: str, decisions: Sequence[Decision]) -> Outcome:
        if decisions:
            return await super().decide(thread, decisions)
        for slot in self.load(thread).all_slots():
            if slot.stage == "running":
                await self.execute(slot)
        return Finished("sent its command again")


class StopsOnDrop(Reference):
    async def decide(self, thread: str, decisions: Sequence[Decision]) -> Outcome:
        if decisions:
            return await super().decide(thread, decisions)
        await self.cancel(thread)
        return Finished("found the run ended")


class RejectsEverything(Reference):
    def apply(self, decision: Decision, slot: Slot, root: Frame) -> None:
        super().apply(replace(decision, kind="reject"), slot, root)


class DoesNothing(Recipe):
    def __init__(self, setup: Setup) -> None:
        pass

    async def send(self, thread: str, text: str) -> Outcome:
        return Finished()

    async def decide(self, thread: str, decisions: Sequence[Decision]) -> Outcome:
        raise Refused("nothing was asked")


def build(setup: Setup) -> Recipe:
    recipe: Recipe = globals()[setup.recipe.title().replace("-", "")](setup)
    return recipe
