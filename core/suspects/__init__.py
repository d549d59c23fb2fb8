"""Gold arcs that may be wrong: those on which cross-validated parsers agree with each other against gold."""

from core.suspects.finding import Suspects, find_suspects

__all__ = ["Suspects", "find_suspects"]
