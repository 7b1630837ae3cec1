from hitlbench.plugin import CrewAI, Guard, Http

API = "https://records.lettings.example"

guard = Guard(
    CrewAI("lettings.crew:office"),
    gated={
        "book_repair": Http("POST", f"{API}/repairs"),
        "return_deposit": "lettings.records:pay_back",
    },
    free={"find_tenancy": Http("GET", f"{API}/tenancies/*")},
)

test_approvals = guard.tests()
