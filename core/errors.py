"""Errors whose message is written for the user."""


class TreebenchError(Exception):
    """Bad input or a missing prerequisite. Shown as it is, without a traceback."""


class FileError(TreebenchError):
    """A fault in a file, with its line where there is one."""

    def __init__(self, path: object, line: int | None, cause: str) -> None:
        super().__init__(str(path), line, cause)
        self.path, self.line, self.cause = str(path), line, cause

    @classmethod
    def undecodable(cls, path: object, error: UnicodeDecodeError, lines_before: int = 0) -> "FileError":
        line = lines_before + error.object.count(b"\n", 0, error.start) + 1
        cause = f"Byte 0x{error.object[error.start]:02X} is not valid {error.encoding.upper()}."
        return cls(path, line, f"{cause} Save the file as UTF-8 text.")

    def __str__(self) -> str:
        return f"{self.path}:{self.line}: {self.cause}" if self.line else f"{self.path}: {self.cause}"


class EncodingError(FileError):
    """A treebank's bytes are not text in the encoding tried. `cause` says so; the message adds what to do."""

    def __str__(self) -> str:
        advice = "Save the file as UTF-8, or name its encoding, as in --encoding cp1252."
        return f"{super().__str__()} {advice}"


class UnfinishedError(FileError):
    """A tree is needed of a sentence that does not have a whole one yet."""


class RepresentationError(TreebenchError):
    """A representation that does not exist, or that cannot do what was asked."""


class ParserError(TreebenchError):
    """A parser could not be set up, trained or run."""
