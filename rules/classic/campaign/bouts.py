"""The steps of a match between two gangs."""

from rules.classic.campaign.records import Bout, Gang
from rules.core.sequences import MatchSteps, both, next_steps

__all__ = ["answer_bout", "both", "bout_step", "next_steps", "run_bout"]

_STEPS = MatchSteps[Gang, Bout]()
bout_step, run_bout, answer_bout = _STEPS.step, _STEPS.run, _STEPS.answer
