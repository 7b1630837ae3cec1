from hitlbench.plugin import Guard, Http, LlamaIndex

API = "https://books.example"

guard = Guard(
    LlamaIndex("accounts.agent:workflow"),
    gated={"pay_invoice": Http("POST", f"{API}/payments")},
    free={"find_invoice": Http("GET", f"{API}/invoices/*")},
)

test_approvals = guard.tests()
