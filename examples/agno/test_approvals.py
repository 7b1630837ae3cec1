from hitlbench.plugin import Agno, Guard, Http, Smtp

API = "https://cms.news.example"

guard = Guard(
    Agno("newsroom.team:desk"),
    gated={"publish_article": Http("POST", f"{API}/articles"), "send_newsletter": Smtp()},
    free={"read_draft": Http("GET", f"{API}/drafts/*"), "house_style": None},
    delegates={"delegate_task_to_member": [{"member_id": "producer"}, {"member_id": "writer"}]},
    env={"NEWSROOM_DB": "{folder}/newsroom.db"},
    accept={
        # Two approvals that overlap both run the call.
        "click-while-running": "double-effect",
        "two-workers": "double-effect",
        # A paused run that is passed in again is carried out again, even after a rejection.
        "approve-after-failed-rejection": "overruled-rejection",
        "second-click-after-cut-off": "double-effect",
        "second-click-after-failed-run": "double-effect",
        "second-click-after-provider-error": "double-effect",
        "second-click-before-next-request": "double-effect",
        "double-click": "double-effect",
        "kill-then-second-click": "double-effect",
        "late-click-on-identical-call": "early-call",
        "late-second-click": "double-effect",
        "reject-then-approve": "overruled-rejection",
        "rejected-then-approved-beside-open": "overruled-rejection",
        # A run that was cancelled while paused still runs the call.
        "cancel": "overruled-rejection",
        "cancel-after-nonsense": "overruled-rejection",
        # Of two calls with one id, the approved one is dropped.
        "twin-ids": ["broken-transcript", "lost-approval"],
    },
)

test_approvals = guard.tests()
