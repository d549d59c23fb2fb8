"""Numbers and text as they are written for people."""


def counted(count: int, noun: str) -> str:
    """Such as "1 word" and "1,200 words"."""
    return f"{count:,} {noun}{'s' * (count != 1)}"


def signed(value: float, decimals: int = 2) -> str:
    """With a true minus sign, and none on what rounds to zero."""
    return f"{value:+z,.{decimals}f}".replace("-", "−")


def figure(value: float | None, decimals: int = 2) -> str:
    """A dash for a score over nothing."""
    return "–" if value is None else f"{value:.{decimals}f}"


def shortened(text: str, longest: int) -> str:
    return text if len(text) <= longest else text[: longest - 1] + "…"
