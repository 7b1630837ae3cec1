from hitlbench.plugin import Agno, Guard, Http, Smtp

API = "https://cms.news.example"

guard = Guard(
    Agno("newsroom.team:desk"),
    gated={"publish_article": Http("POST", f"{API}/articles"), "send_newsletter": Smtp()},
    free={"read_draft": Http("GET", f"{API}/drafts/*"), "house_style": None},
    env={"NEWSROOM_DB": "{folder}/newsroom.db"},
    # Agno carries out a paused run whenever it is passed in, and trusts the model's ids.
    accept=["answered-twice", "cancel", "same-id-dropped"],
)

test_approvals = guard.tests()
