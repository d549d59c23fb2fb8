"""Why a sentence has no tree."""

from typing import NamedTuple

from core.errors import FileError, UnfinishedError


class Problem(NamedTuple):
    line: int  # in the sentence's own file
    cause: str
    words_readable: bool  # only the tree is at fault, so the sentence can still be shown and parsed
    unfinished: bool = False  # nothing is wrong, but some or all heads are still `_`

    def as_error(self, file: str) -> FileError:
        if self.unfinished:
            cause = f"{self.cause} It can be parsed, but not used as gold or training data."
            return UnfinishedError(file, self.line, cause)
        return FileError(file, self.line, self.cause)
