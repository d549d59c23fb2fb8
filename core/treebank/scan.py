"""Find the sentences, words and fields of CoNLL-U text with NumPy, and what is broken there."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from core.treebank.column import TAB, Bytes, Field, Flags, Ints, decode_fields
from core.treebank.limits import MAX_SENTENCE_WORDS
from core.treebank.problem import Problem
from core.treebank.tree import NO_HEAD, Trees, starts_from
from core.wording import shortened

LINE_FEED, RETURN, SPACE = 10, 13, 32
NOT_A_NUMBER = -1
MAX_DIGITS = 6


class Scan(NamedTuple):
    spans: Ints  # [sentences, 2]: byte offsets; together they cover the text
    lines: Ints  # [sentences]: the line of the first word
    bounds: Ints  # [words, 11]: field f lies from bounds[f] to bounds[f + 1] - 1
    trees: Trees
    problems: dict[int, Problem]
    line_count: int


def scan(text: Bytes, first_line: int) -> Scan:
    """Scan whole sentences. The text ends with a blank line."""
    return _Scanner(text, first_line).run()


def read_numbers(text: Bytes, starts: Ints, ends: Ints) -> tuple[Ints, Ints]:
    """The number with which each field begins (or NOT_A_NUMBER), and the offset just after it."""
    numbers = np.zeros(len(starts), np.int32)
    after = starts.copy()
    for _ in range(MAX_DIGITS):
        digits = text.take(after, mode="clip") - np.uint8(ord("0"))
        reading = (digits < 10) & (after < ends)
        if not reading.any():
            break
        numbers = np.where(reading, numbers * 10 + digits, numbers)
        after += reading
    return np.where(after > starts, numbers, NOT_A_NUMBER), after


class _Scanner:
    """A *row* is a line that is neither blank nor a comment: a word, a range or an empty node."""

    def __init__(self, text: Bytes, first_line: int) -> None:
        self.text, self.first_line = text, first_line
        self.problems: dict[int, Problem] = {}
        separators = np.flatnonzero(text <= LINE_FEED).astype(np.int32)
        kinds = text.take(separators)
        if kinds.min(initial=TAB) < TAB:  # other control characters are part of their field
            separators, kinds = separators[kinds >= TAB], kinds[kinds >= TAB]
        self.separators = separators
        feeds = np.flatnonzero(kinds == LINE_FEED)
        self.first_tabs = np.concatenate([[0], feeds[:-1] + 1])
        self.tab_counts = feeds - self.first_tabs
        ends = separators[feeds]
        self.line_starts = np.concatenate([[0], ends[:-1] + 1]).astype(np.int32)
        self.line_ends = ends - (text[ends - 1] == RETURN)

    def run(self) -> Scan:
        rows, spans, self.sentence_of_line = self._find_sentences()
        lines = rows[np.flatnonzero(np.diff(self.sentence_of_line[rows], prepend=-1))] + self.first_line
        rows, bounds = self._find_fields(rows)
        is_word = self._check_ids(rows, bounds, len(spans))
        if self.problems:
            is_word &= ~np.isin(self.sentence_of_line[rows], list(self.problems))
        rows, bounds = rows[is_word], bounds.compress(is_word, axis=0)
        lengths = np.bincount(self.sentence_of_line[rows], minlength=len(spans))
        trees = self._read_trees(rows, bounds, starts_from(lengths))
        return Scan(spans, lines, bounds, trees, self.problems, len(self.line_starts))

    def _find_sentences(self) -> tuple[Ints, Ints, Ints]:
        first_bytes = self.text.take(self.line_starts)
        blank = self.line_ends <= self.line_starts
        for line in np.flatnonzero(~blank & (first_bytes <= SPACE)).tolist():
            blank[line] = not self.text[self.line_starts[line] : self.line_ends[line]].tobytes().strip()
        rows = np.flatnonzero(~blank & (first_bytes != ord("#")))
        # A block is a run of lines with the blank lines after it. One without rows joins the next.
        block_starts = np.concatenate([[0], np.flatnonzero(blank[:-1] & ~blank[1:]) + 1, [len(blank)]])
        has_rows = np.diff(np.searchsorted(rows, block_starts)) > 0
        cuts = np.concatenate([[0], block_starts[1:][has_rows]])
        if len(cuts) > 1:
            cuts[-1] = len(blank)
        offsets = np.append(self.line_starts, np.int32(len(self.text)))[cuts]
        sentence_of_line = np.repeat(np.arange(len(cuts) - 1), np.diff(cuts))
        return rows, np.column_stack([offsets[:-1], offsets[1:]]), sentence_of_line

    def _find_fields(self, rows: Ints) -> tuple[Ints, Ints]:
        tabs, first = self.tab_counts[rows], self.first_tabs[rows]
        ends = np.minimum(self.separators.take(first + 9, mode="clip"), self.line_ends[rows])
        whole = (tabs >= 9) & (self.line_ends[rows] - ends == tabs - 9)  # trailing tabs are harmless
        self._report(rows, ~whole, lambda row: _wrong_column_count(tabs[row] + 1))
        rows, first, ends = rows[whole], first[whole], ends[whole]
        bounds = np.empty((len(rows), 11), np.int32)
        if len(rows):
            bounds[:, 0] = self.line_starts[rows]
            bounds[:, 1:10] = np.lib.stride_tricks.sliding_window_view(self.separators + 1, 9)[first]
            bounds[:, 10] = ends + 1
        # Two tabs in a row are rare, and looking for them is quicker than measuring every field.
        if np.count_nonzero(np.diff(self.separators) == 1) > np.count_nonzero(np.diff(self.line_starts) == 1):
            empty = np.diff(bounds[:, : Field.HEAD + 1]) == 1
            self._report(
                rows, empty.any(axis=1), lambda row: f"{Field(empty[row].argmax()).name} is empty; write _."
            )
        return rows, bounds

    def _check_ids(self, rows: Ints, bounds: Ints, sentence_count: int) -> Flags:
        def written(row: int) -> str:
            return self._field(bounds, row, Field.ID)

        sentences = self.sentence_of_line[rows]
        ends = bounds[:, 1] - 1
        ids, after = read_numbers(self.text, bounds[:, 0].copy(), ends)
        is_word = (ids != NOT_A_NUMBER) & (after == ends)
        lengths = np.bincount(sentences[is_word], minlength=sentence_count)
        so_far = np.cumsum(is_word) - starts_from(lengths)[sentences]
        self._report(
            rows,
            is_word & (ids != so_far),
            lambda row: (
                f"The word's ID is {ids[row]} where {so_far[row]} should come."
                + (" Is a blank line missing before it?" if ids[row] == 1 else "")
            ),
        )
        self._report(
            rows,
            so_far > MAX_SENTENCE_WORDS,
            lambda row: f"The sentence has more than {MAX_SENTENCE_WORDS:,} words, which is the limit.",
        )

        others = np.flatnonzero(~is_word)
        rows, sentences, first, so_far = rows[others], sentences[others], ids[others], so_far[others]
        last, end = read_numbers(self.text, after[others] + 1, ends[others])
        paired = (first != NOT_A_NUMBER) & (last != NOT_A_NUMBER) & (end == ends[others])
        mark = self.text.take(after[others])
        is_range = paired & (mark == ord("-"))
        self._report(
            rows,
            ~is_range & ~(paired & (mark == ord("."))),
            lambda row: f"“{written(others[row])}” is no ID; write 3, a range 3-4 or an empty node 3.1.",
        )
        overlaps = np.zeros(len(others), bool)
        spans = np.flatnonzero(is_range)
        overlaps[spans[1:]] = (np.diff(sentences[spans]) == 0) & (first[spans[1:]] <= last[spans[:-1]])
        self._report(
            rows,
            is_range & ((first != so_far + 1) | (last < first) | (last > lengths[sentences]) | overlaps),
            lambda row: (
                f"The range {written(others[row])} must cover the words that follow it, "
                "and overlap no other range."
            ),
        )
        self._report(rows, lengths[sentences] == 0, lambda row: "The sentence has no words.")
        return is_word

    def _read_trees(self, rows: Ints, bounds: Ints, starts: Ints) -> Trees:
        head_starts, label_starts = bounds[:, Field.HEAD].copy(), bounds[:, Field.DEPREL].copy()
        label_lengths = bounds[:, Field.DEPS] - label_starts
        heads, after = read_numbers(self.text, head_starts, label_starts - 1)
        trees = Trees(starts, heads, decode_fields(self.text, label_starts, label_lengths))
        lengths = trees.lengths[trees.sentence_of]

        def bad_head(word: int) -> str:
            written = self._field(bounds, word, Field.HEAD)
            found = f"head {written}" if written else "no head"
            return f"Word {trees.ids[word]} has {found}; use a head from 0 to {lengths[word]}."

        def cycle(word: int) -> str:
            import networkx

            tree = trees[trees.sentence_of[word]]
            graph = networkx.DiGraph((dependent, tree.heads[dependent]) for dependent in tree.words)
            words = [str(dependent) for dependent, _ in networkx.find_cycle(graph, int(trees.ids[word]))]
            if len(words) == 1:
                return f"Word {words[0]} is its own head, which is a cycle."
            return f"Words {excerpt(', '.join(words))} form a cycle: none of them leads to the root."

        def bad_label(word: int) -> str:
            written = self._field(bounds, word, Field.DEPREL)
            return (
                f"Word {trees.ids[word]} has the label “{written}”; a label is not empty and has no spaces."
            )

        unusable = (heads == NOT_A_NUMBER) | (after != label_starts - 1) | (heads > lengths)
        headless = (self.text.take(head_starts) == ord("_")) & (label_starts - head_starts == 2)
        self._report(rows, unusable & ~headless, bad_head, words_readable=True)
        heads[unusable] = NO_HEAD
        self._report(rows, trees.depths() < 0, cycle, words_readable=True)
        self._report(rows, trees.labels.test(lambda label: label.split() != [label]), bad_label, True)
        if headless.any():
            self._report_unfinished(rows, headless, trees)
        if self.problems:
            heads[np.isin(trees.sentence_of, list(self.problems))] = NO_HEAD
        return trees

    def _report_unfinished(self, rows: Ints, headless: Flags, trees: Trees) -> None:
        words = np.flatnonzero(headless)
        sentences, firsts, counts = np.unique(trees.sentence_of[words], return_index=True, return_counts=True)
        words = words[firsts]
        counts[counts == trees.lengths[sentences]] = 0
        causes = map(_unfinished, trees.ids[words].tolist(), counts.tolist())
        lines = (rows[words] + self.first_line).tolist()
        for sentence, line, cause in zip(sentences.tolist(), lines, causes, strict=True):
            self.problems.setdefault(sentence, Problem(line, cause, words_readable=True, unfinished=True))

    def _report(
        self, rows: Ints, faulty: Flags, cause: Callable[[int], str], words_readable: bool = False
    ) -> None:
        """Record the first faulty row of each sentence that has no problem yet."""
        if not faulty.any():
            return
        found = np.flatnonzero(faulty)
        sentences, firsts = np.unique(self.sentence_of_line[rows[found]], return_index=True)
        for sentence, row in zip(sentences.tolist(), found[firsts].tolist(), strict=True):
            if sentence not in self.problems:
                self.problems[sentence] = Problem(
                    int(rows[row]) + self.first_line, cause(row), words_readable
                )

    def _field(self, bounds: Ints, row: int, field: Field) -> str:
        return excerpt(self.text[bounds[row, field] : bounds[row, field + 1] - 1].tobytes().decode())


def _unfinished(first: int, count: int) -> str:
    """A count of 0 stands for every word."""
    if count == 0:
        return "The sentence has no tree yet."
    return (
        f"Word {first} has no head yet."
        if count == 1
        else f"Word {first} and {count - 1} more have no head yet."
    )


def _wrong_column_count(count: int) -> str:
    if count == 1:
        return "The line has no tabs; a word needs 10 columns with tabs between, and a comment starts with #."
    advice = " A first line “# global.columns = …” can name other columns." if count > 11 else ""
    return f"The line has {count} columns; a word needs 10, with tabs between.{advice}"


def excerpt(text: str) -> str:
    return shortened(text, 40)
