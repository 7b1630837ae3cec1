"""The code to paste. Each file imports only Pydantic AI and the standard library."""
