"""What the variations of several adapters need. No recipe as it stands imports it."""

from .apps import raising, without_hand_overs
from .client import executed_by_client
from .hooks import with_end_hook
from .shared_names import sharing_names, with_shared_names
from .state import TOKEN, with_state

__all__ = [
    "TOKEN",
    "executed_by_client",
    "raising",
    "sharing_names",
    "with_end_hook",
    "with_shared_names",
    "with_state",
    "without_hand_overs",
]
