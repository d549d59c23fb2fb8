"""What a reviewer has said of a sentence."""

from enum import Enum
from typing import NamedTuple

from core.editing.places import Place


class Status(Enum):
    NONE = ""
    REVIEWED = "reviewed"
    DOUBTFUL = "doubtful"


class ReviewMark(NamedTuple):
    """One that has been taken off stays, empty, so that an older copy does not bring it back."""

    place: Place
    status: Status = Status.NONE
    note: str = ""
    time: float = 0.0  # of two marks on one sentence, the later counts
