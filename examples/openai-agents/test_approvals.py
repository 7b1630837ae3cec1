from bank.assistant import Customer

from hitlbench.plugin import Guard, OpenAIAgents

guard = Guard(
    OpenAIAgents("bank.assistant:front_desk", context=Customer("Test Customer", "ACC-001")),
    gated={
        "transfer_money": "bank.ledger:post_transfer",
        "cancel_card": "bank.assistant:cancel_card",
    },
    free={"check_balance": "bank.ledger:balance", "card_fees": None},
    # The SDK keeps only the last of the calls that share an id.
    accept=["fresh-call-ids"],
)

test_approvals = guard.tests()
