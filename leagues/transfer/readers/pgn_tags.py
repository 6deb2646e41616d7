"""Find each game's tags in PGN. Moves are passed over, not checked."""

import re
from collections.abc import Iterator

from leagues.core.names import tidy
from leagues.transfer.readers.errors import UnreadableFile
from leagues.transfer.readers.text_file import TextFile

ENDING = "ending"  # a tag of our own, for the last word of the moves, which repeats the result
MOST_TAGS = 1000  # in one game

# A value's second form is for programs that do not escape a backslash at its end.
_TOKEN = re.compile(
    r"""\[[ \t]*(?P<tag>\w{1,50})[ \t]+
        "(?P<value>(?:[^\\\n]|\\.){0,500}?|[^"\n]{0,500})"[ \t]*\]
      | (?P<comment>\{[^}]*\}?|;[^\n]*|^%[^\n]*)
      | (?P<moves>[^\s\[{;][^\[{;\n]*)""",
    re.VERBOSE | re.MULTILINE,
)
_ESCAPE = re.compile(r"\\(.)")

Tags = dict[str, str]


def games(text: TextFile) -> Iterator[tuple[int, Tags]]:
    """Each game's tags, with the line on which they begin."""
    tags: Tags = {}
    first_line = 0
    in_moves = False
    for line, token in _tokens(text):
        name = token["tag"]
        if name:
            if in_moves or name in tags or len(tags) > MOST_TAGS:  # the next game has begun
                yield first_line, tags
                tags = {}
            if not tags:
                first_line = line
            tags[name] = tidy(_ESCAPE.sub(r"\1", token["value"]))
            in_moves = False
        elif tags:
            tags[ENDING] = token["moves"].rsplit(maxsplit=1)[-1]
            in_moves = True
    if tags:
        yield first_line, tags


def _tokens(text: TextFile) -> Iterator[tuple[int, re.Match[str]]]:
    """Tags and moves, each with its line."""
    line = 1
    open_comment_line = 0  # where a comment began that runs on into the next passage
    for passage in text.passages():
        if open_comment_line:
            passage = "{\n" + passage
            line -= 1
        counted_to = 0
        for token in _TOKEN.finditer(passage):
            line += passage.count("\n", counted_to, token.start())
            counted_to = token.start()
            if token["comment"]:
                open_comment_line = _line_if_open(token["comment"], open_comment_line or line)
            else:
                yield line, token
        line += passage.count("\n", counted_to)
    if open_comment_line:
        raise _never_closed(open_comment_line)


def _line_if_open(comment: str, line: int) -> int:
    """0 if the comment has ended."""
    if '\n[Event "' in comment:  # it has swallowed a game
        raise _never_closed(line)
    if comment.startswith("{") and not comment.endswith("}"):
        return line
    return 0


def _never_closed(line: int) -> UnreadableFile:
    return UnreadableFile(f"The comment on line {line} is never closed. The file may be cut short.")
