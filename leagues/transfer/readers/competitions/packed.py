"""A file's competitions, held so that a thousand large ones fit in a little memory."""

import zlib
from collections.abc import Iterator

from leagues.transfer.readers.competitions.layout import ExportedCompetition


class CompetitionList:
    """It can be added to and gone through, and unpacks one competition at a time."""

    def __init__(self) -> None:
        self.match_positions: set[int] = set()  # of the file's matches that fixtures have
        self._packs: list[bytes] = []

    def append(self, competition: ExportedCompetition) -> None:
        self.match_positions.update(competition.match_positions)
        written = competition.model_dump_json(exclude_unset=True)
        self._packs.append(zlib.compress(written.encode(), level=1))

    def __len__(self) -> int:
        return len(self._packs)

    def __iter__(self) -> Iterator[ExportedCompetition]:
        for pack in self._packs:
            yield ExportedCompetition.model_validate_json(zlib.decompress(pack))
