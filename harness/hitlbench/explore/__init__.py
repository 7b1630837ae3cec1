"""Searches beyond the written scenarios, judging generated runs by the invariants alone."""

from hitlbench.explore.random_search import explore
from hitlbench.explore.search import Exploration, Failure
from hitlbench.explore.sweeping import sweep, sweep_apps, sweep_scenarios

__all__ = ["Exploration", "Failure", "explore", "sweep", "sweep_apps", "sweep_scenarios"]
