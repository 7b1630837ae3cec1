from hitlbench.plugin import Guard, Http, LangGraph

ORDER = "https://api.shop.example/orders/*"

guard = Guard(
    LangGraph("support.agent:graph"),
    gated={
        "send_email": "support.services:deliver",
        "refund_order": Http("POST", f"{ORDER}/refunds", returns={"id": "re_1"}),
    },
    free={"look_up_order": Http("GET", ORDER), "return_policy": None},
    accept={
        # Two resumes at once both run the tool.
        "click-while-running": "double-effect",
        "two-workers": "double-effect",
        # The middleware asks about all the calls of a turn at once.
        "answer-one-then-other": "lost-request",
        "rejected-then-approved-beside-open": "lost-request",
        "kill-after-parallel-rejection": "lost-request",
        "kill-between-parallel-approvals": "lost-request",
        # Calls and results are matched by the model's ids, unchecked.
        "empty-id": "broken-transcript",
        "twin-ids": ["broken-transcript", "lost-approval"],
        "twin-ids-edit": "double-effect",
        # A new message leaves a call that is paused, running or failed without a result.
        "call-cut-off": "broken-transcript",
        "message-after-provider-error": "broken-transcript",
        "message-between-two-answers": "broken-transcript",
        "message-while-running": "broken-transcript",
        "new-message-while-open": "broken-transcript",
        "old-answer-new-request": "broken-transcript",
    },
)

test_approvals = guard.tests()
