def deliver(to: str, body: str) -> str:
    raise AssertionError("the guard stops this")
