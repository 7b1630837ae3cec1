from hitlbench.plugin import CrewAI, Guard

guard = Guard(
    CrewAI("other_app:crew", inputs=lambda text: {"what": text, "day": "Friday"}, yes="y", no="n"),
    gated={"shred_file": "other_app:Shredder._run"},
)
test_approvals = guard.tests("two-messages", "two-at-once-approve-first")
