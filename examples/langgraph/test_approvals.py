from hitlbench.plugin import Guard, Http, LangGraph

ORDER = "https://api.shop.example/orders/*"

guard = Guard(
    LangGraph("support.agent:graph"),
    gated={
        "send_email": "support.services:deliver",
        "refund_order": Http("POST", f"{ORDER}/refunds", returns={"id": "re_1"}),
    },
    free={"look_up_order": Http("GET", ORDER), "return_policy": None},
    # The middleware asks about all the calls of a turn at once, and trusts the model's ids.
    accept=["half-batch", "same-id-runs", "same-id-dropped", "empty-id", "call-without-result"],
)

test_approvals = guard.tests()
