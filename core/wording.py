"""Numbers as they are written for people."""


def counted(count: int, noun: str) -> str:
    """Such as "1 word" and "1,200 words"."""
    return f"{count:,} {noun}{'s' * (count != 1)}"


def signed(value: float, decimals: int = 2) -> str:
    """With a true minus sign, and none on what rounds to zero."""
    return f"{value:+z,.{decimals}f}".replace("-", "−")
