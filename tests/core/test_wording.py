from core.wording import counted, signed


def test_only_one_is_singular():
    assert [counted(count, "word") for count in (0, 1, 1200)] == ["0 words", "1 word", "1,200 words"]


def test_what_rounds_to_zero_has_no_minus():
    assert [signed(value) for value in (-0.004, -0.006, 1.5)] == ["+0.00", "−0.01", "+1.50"]
    assert signed(-1200, 0) == "−1,200"
