"""Where notes mention a player who is to be anonymised."""

from collections.abc import Collection
from typing import NamedTuple

from leagues.core import roster
from leagues.core.names import name_key
from leagues.core.results import MAX_NOTE
from leagues.models import Alias, League, Match, Player
from leagues.players.name_eraser import NameEraser


class NewNote(NamedTuple):
    match: Match
    text: str


def next_anonymous_name(league: League) -> str:
    taken = roster.by_key(league)
    number = 1
    while name_key(f"Former player {number}") in taken:
        number += 1
    return f"Former player {number}"


def with_duplicates(player: Player) -> list[Player]:
    selves = [player]
    for duplicate in selves:  # grows by the duplicates merged into each
        selves += duplicate.duplicates.all()
    return selves


class NoteEraser:
    """Takes one player, under any name that they have had, out of their league's notes."""

    def __init__(self, player: Player, spared: Collection[str] = ()) -> None:
        selves = with_duplicates(player)
        names = [duplicate.name for duplicate in selves]
        names += [duplicate.public_name for duplicate in selves if duplicate.public_name]
        names += Alias.objects.filter(player__in=selves).values_list("key", flat=True)
        others = player.league.players.exclude(pk__in=[duplicate.pk for duplicate in selves])
        replacement = next_anonymous_name(player.league)
        self.league = player.league
        self.eraser = NameEraser(names, others.values_list("name", flat=True), replacement, spared)
        self.their_matches = set(player.participations.values_list("match", flat=True))

    def erase(self, note: str, match: int | None) -> str:
        return self.eraser.erase(note, match in self.their_matches)[:MAX_NOTE].strip()

    def new_notes(self) -> list[NewNote]:
        noted = self.league.matches.exclude(note="").only("league", "note", "version")
        notes = []
        for match in noted.iterator():
            text = self.erase(match.note, match.pk)
            if text != match.note:
                notes.append(NewNote(match, text))
        return notes

    def doubtful_words(self, notes: list[NewNote]) -> list[str]:
        """Those that would go from these notes, though they may be ordinary words."""
        words: set[str] = set()
        for note in notes:
            is_their_match = note.match.pk in self.their_matches
            words |= self.eraser.lone_words(note.match.note, is_their_match)
        return sorted(words)
