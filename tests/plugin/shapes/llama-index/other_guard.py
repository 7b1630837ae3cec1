import sys

from hitlbench.plugin import Guard, LlamaIndex

guard = Guard(
    LlamaIndex(
        "other_app:agent",
        request=lambda asked: ("delete_file", {"path": asked["path"]}),
        resume=lambda decision, _: sys.modules["other_app"].Verdict(
            allowed=decision.kind == "approve"
        ),
        lacks=["edit", "reason"],
    ),
    gated={"delete_file": "other_app:remove"},
)
test_approvals = guard.tests("two-messages", "kill-then-reject")
