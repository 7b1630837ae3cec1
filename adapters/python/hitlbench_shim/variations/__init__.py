"""What the variations of several adapters need. No recipe as it stands imports it."""

from .apps import raising, without_hand_overs
from .client import executed_by_client

__all__ = ["executed_by_client", "raising", "without_hand_overs"]
