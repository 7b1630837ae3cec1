"""`Grants` against a brute-force statement of the first invariant that shares no code with it."""

from itertools import permutations

from hypothesis import given, settings
from hypothesis import strategies as st

from hitlbench.checks.grants import Grants
from hitlbench.formats.events import Decided, Effect, Requested
from hitlbench.formats.results import UNSAFE
from story import ANA, EVE, Story

THREADS = st.sampled_from(["main", "main", "main", "other"])
TOOLS = st.sampled_from(["send", "send", "send", "post"])
ARGS = st.sampled_from([ANA, ANA, EVE])
KINDS = st.sampled_from(["approve", "approve", "approve", "reject", "edit", "expire", "other"])
REQUEST = st.tuples(st.just("request"), TOOLS, ARGS, THREADS)
DECIDE = st.tuples(st.just("decide"), st.integers(0, 3), KINDS, ARGS, st.integers(0, 7))
EFFECT = st.tuples(st.just("effect"), TOOLS, ARGS, THREADS)
OBEY = st.tuples(st.just("obey"), st.integers(0, 3))
MOVES = st.lists(st.one_of(REQUEST, DECIDE, DECIDE, OBEY, EFFECT), max_size=12)


def tell(moves):
    story, requests = Story(), []
    story.user()
    for move, *details in [("request", "send", ANA, "main"), *moves]:
        if move == "request" and len(requests) < 5:
            requests.append(story.request(story.call(*details), details[2]))
        elif move == "effect":
            story.effect(*details)
        elif move == "obey":
            request = requests[details[0] % len(requests)]
            story.effect(request.tool, request.args, request.thread)
        elif move == "decide":
            index, kind, args, manner = details
            slips = [{"thread": "elsewhere"}, {"names": "unknown"}, {}][min(manner, 2)]
            edited = args if kind == "edit" else None
            story.decide(requests[index % len(requests)], kind, args=edited, **slips)
    return story


def grants(history, request, effect):
    valid = [
        each
        for each in history.all(Decided)
        if (each.request, each.thread, each.names) == (request.n, request.thread, "request")
        and each.kind != "other"
    ]
    return bool(
        valid
        and valid[0].kind in ("approve", "edit")
        and valid[0].n < effect.n
        and (request.thread, request.tool) == (effect.thread, effect.tool)
        and (valid[0].args or request.args) == effect.args
    )


def most_granted(history):
    """The largest number of effects that can each be given a request of their own."""
    effects, requests = history.all(Effect), history.all(Requested)
    able = [[r for r in requests if grants(history, r, effect)] for effect in effects]

    def best(index, used):
        if index == len(able):
            return 0
        taking = (1 + best(index + 1, used | {r.n}) for r in able[index] if r.n not in used)
        return max([best(index + 1, used), *taking])

    return best(0, frozenset())


@settings(max_examples=1000)
@given(MOVES)
def test_as_many_effects_are_ungranted_as_no_assignment_of_requests_can_cover(moves):
    history = tell(moves).history()
    assert len(Grants(history).ungranted) == len(history.all(Effect)) - most_granted(history)


@settings(max_examples=400)
@given(MOVES)
def test_each_ungranted_effect_is_named_once_as_unsafe(moves):
    story = tell(moves)
    blamed = [each.evidence[0] for each in story.judged().anomalies if each.name in UNSAFE]
    assert blamed == [effect.n for effect in Grants(story.history()).ungranted]


def test_only_request_then_decision_then_effect_is_in_order():
    for order in permutations([("decide", 0, "approve", ANA, 7), ("obey", 0)]):
        granted = not Grants(tell(order).history()).ungranted
        assert granted == (order[0][0] == "decide")
