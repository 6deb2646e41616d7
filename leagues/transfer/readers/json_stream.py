"""Read a JSON document whose list of matches may be too long to hold."""

import json
from collections.abc import Callable, Iterator
from itertools import chain
from typing import Any

import ijson

from leagues.transfer.readers.errors import UnreadableFile
from leagues.transfer.readers.limits import MAX_ROWS, check_size
from leagues.transfer.readers.text_file import CHUNK_SIZE, TextFile

LONG_LISTS = ("matches", "plays", "competitions")
MAX_DEPTH = 100
# For one item of a long list, and for all the rest of the document together.
MAX_TOKENS = 1_500_000
MAX_CHARACTERS = 32 * 2**20
MAX_TOKEN_LENGTH = 4 * 2**20
SMALL_FILE = 2 * 2**20

_DEPTH_CHANGES = {"start_map": 1, "start_array": 1, "end_map": -1, "end_array": -1}

Token = tuple[str, Any]  # what ijson calls an event, and its value


class JsonDocument:
    """Creating one checks the whole file. A file that is only a list is a list of matches."""

    def __init__(self, text: TextFile) -> None:
        self.text = text
        self.members: dict[str, Any] = {}  # all but the long lists
        self.long_lists: dict[str, str] = {}  # where ijson finds their items, by name
        try:
            self._survey(self._tokens())
        except (ijson.JSONError, ValueError) as error:
            fault = self._describe(error)
            raise UnreadableFile(f"The JSON is broken or cut short: {fault}.") from error

    def items(self, name: str) -> Iterator[Any]:
        """Those of a long list."""
        return chain.from_iterable(self._parse(ijson.items_coro, self.long_lists[name]))

    def _tokens(self) -> Iterator[Token]:
        chunks_in_one_token = 0
        for tokens in self._parse(ijson.basic_parse_coro):
            chunks_in_one_token = 0 if tokens else chunks_in_one_token + 1
            if chunks_in_one_token * CHUNK_SIZE > MAX_TOKEN_LENGTH:
                raise UnreadableFile("The JSON holds too much text.")
            yield from tokens

    def _parse(self, make_parser: Callable[..., Any], *arguments: str) -> Iterator[list[Any]]:
        """What a parser finds in each chunk of the file."""
        in_chunk = ijson.sendable_list()
        parser = make_parser(in_chunk, *arguments, use_float=True)
        for chunk in filter(None, self.text.chunks()):  # an empty one would end the parser
            parser.send(chunk.encode())
            yield in_chunk
            in_chunk.clear()
        parser.close()
        yield in_chunk

    def _survey(self, tokens: Iterator[Token]) -> None:
        opening, _ = next(tokens)
        if opening == "start_array":
            self.long_lists["matches"] = "item"
            _check_items(tokens)
        else:
            self._read_members(tokens)
        next(tokens, None)  # so that the parser sees anything that follows the document

    def _read_members(self, tokens: Iterator[Token]) -> None:
        allowance = Allowance()
        for kind, key in tokens:
            if kind == "end_map":
                return
            if key in self.long_lists:
                raise UnreadableFile(f"The JSON has two lists of {key}.")
            first = next(tokens)
            if key in LONG_LISTS and first == ("start_array", None):
                self.long_lists[key] = f"{key}.item"
                _check_items(tokens)
                continue
            builder = ijson.ObjectBuilder()
            allowance.characters -= len(key)
            allowance.take_value(first, tokens, builder)
            self.members[key] = builder.value

    def _describe(self, error: Exception) -> str:
        """Python's own parser also says where the fault is, but it reads the file whole."""
        if self.text.size <= SMALL_FILE:
            try:
                json.loads("".join(self.text.chunks()))
            except (ValueError, RecursionError) as located_error:
                return str(located_error)
        first_line = str(error).partition("\n")[0]
        return first_line[:100].rstrip(".")


class Allowance:
    """How much more may be held in memory."""

    def __init__(self) -> None:
        self.tokens = MAX_TOKENS
        self.characters = MAX_CHARACTERS

    def take_value(self, first: Token, tokens: Iterator[Token], builder: Any = None) -> None:
        """Go through the tokens of one value, and give them to the builder if there is one."""
        depth = 0
        for kind, value in chain([first], tokens):
            self.tokens -= 1
            if self.tokens < 0:
                raise UnreadableFile("The JSON holds too many lists and objects.")
            if value is None:
                depth += _DEPTH_CHANGES.get(kind, 0)
                if depth > MAX_DEPTH:
                    raise UnreadableFile("The JSON is nested too deeply.")
            elif isinstance(value, str):
                self.characters -= len(value)
                if self.characters < 0:
                    raise UnreadableFile("The JSON holds too much text.")
            if builder:
                builder.event(kind, value)
            if depth == 0:
                return


def _check_items(tokens: Iterator[Token]) -> None:
    """Go to the end of a list, making sure that each item could be held."""
    for count, first in enumerate(tokens, start=1):
        kind, _ = first
        if kind == "end_array":
            return
        if count > MAX_ROWS:
            check_size(count)
        Allowance().take_value(first, tokens)
