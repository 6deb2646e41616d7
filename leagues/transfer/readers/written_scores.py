"""Rewrite scores as people type them, before the text is cut into cells."""

import re
from collections.abc import Callable

from leagues.transfer.readers.line_parts import JOINED
from leagues.transfer.readers.written_lines import (
    COMMA_BEFORE_A_SET,
    LONGEST_LINE,
    SECTION,
    are_results,
    have_scores_between_names,
)

_COMMA_BETWEEN_SETS = re.compile(
    rf"((?<![-/.\d])\d{{1,2}}[-–]\d{{1,2}}(?: ?\(\d+\))?){COMMA_BEFORE_A_SET}"
)
_SCORE_AFTER_EACH = re.compile(
    r"(?<=[^\W\d]) (½|\d{1,3}(?:½|\.5)?) ([^\d½]{1,200}) (½|\d{1,3}(?:½|\.5)?)$"
)
_CLOSING_DRAW = re.compile(r"(?<=[^\W\d])(?<! vs)(?<! v) (?:½|1/2|\(?draw\)?)$")


def without_commas_between_sets(text: str) -> str:
    """In "Ana,Ben,4-6, 6-3", a comma with a space after it is not one of those that part cells."""
    if not re.search(COMMA_BEFORE_A_SET, text):  # far quicker to look for
        return text
    lines = text.split("\n")
    for index, line in enumerate(lines):
        if '"' not in line and re.search(r",\S", line):
            lines[index] = _COMMA_BETWEEN_SETS.sub(r"\1 ", line)
    return "\n".join(lines)


def with_usual_scores(text: str, sample: list[str]) -> str:
    """A list's scores become pairs such as 3-1. Any other text stays as it is."""
    lines = [line.strip() for line in sample if line.strip()]
    levelled = list(map(_with_a_level_score, lines))
    if levelled != lines and are_results(levelled):
        return _rewritten(text, _with_a_level_score)
    joined = list(map(_with_scores_together, lines))
    if joined != lines and not are_results(lines) and have_scores_between_names(joined):
        return _rewritten(text, _with_scores_together)
    return text


def _rewritten(text: str, rewrite: Callable[[str], str]) -> str:
    return "\n".join(rewrite(line.strip()) for line in text.split("\n"))


def _with_a_level_score(line: str) -> str:
    """From "Ana v Ben draw" to "Ana v Ben ½-½"."""
    if JOINED.search(line) or " - " in line:
        return _CLOSING_DRAW.sub(" ½-½", line)
    return line


def _with_scores_together(line: str) -> str:
    """From "Ana 3 Ben 1" to "Ana 3-1 Ben", but not from "Box 1 Week 2"."""
    if len(line) > LONGEST_LINE or SECTION.match(line):
        return line
    return _SCORE_AFTER_EACH.sub(r" \1-\3 \2", line)
