from bank.assistant import Customer

from hitlbench.plugin import Guard, OpenAIAgents

guard = Guard(
    OpenAIAgents("bank.assistant:front_desk", context=Customer("Test Customer", "ACC-001")),
    gated={
        "transfer_money": "bank.ledger:post_transfer",
        "cancel_card": "bank.assistant:cancel_card",
    },
    free={"check_balance": "bank.ledger:balance", "card_fees": None},
    accept={
        # A saved run state can be resumed twice at once.
        "click-while-running": "double-effect",
        "two-workers": "double-effect",
        # A run that fails leaves the state from before the answer, which can be resumed again.
        "approve-after-failed-rejection": "overruled-rejection",
        "second-click-after-cut-off": "double-effect",
        "second-click-after-failed-run": "double-effect",
        "second-click-after-provider-error": "double-effect",
        "second-click-before-next-request": "double-effect",
        # A request has no id but the model's, so an old answer fits a new call with that id.
        "late-click-on-identical-call": ["early-call", "lost-request"],
    },
)

test_approvals = guard.tests()
