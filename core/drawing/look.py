"""What the user has chosen to see of a sentence."""

from typing import NamedTuple


class Look(NamedTuple):
    """Its values are JSON's, so that a workspace file can keep them."""

    enhanced: bool = False
