"""Where notes mention a player who is to be anonymised."""

from collections.abc import Callable
from itertools import count
from typing import NamedTuple

from leagues.erasing import NameEraser
from leagues.models import Alias, League, Match, Player
from leagues.names import name_key
from leagues.queries import roster
from leagues.results import MAX_NOTE


class NewNote(NamedTuple):
    match: Match
    text: str


def next_anonymous_name(league: League) -> str:
    taken = roster.by_key(league)
    names = (f"Former player {number}" for number in count(1))
    return next(name for name in names if name_key(name) not in taken)


def with_duplicates(player: Player) -> list[Player]:
    selves = [player]
    for each in selves:  # grows by the duplicates merged into each
        selves += each.duplicates.all()
    return selves


def note_eraser(player: Player, replacement: str) -> Callable[[str, int | None], str]:
    """A function from a note, and the match that it is on, to the note without the player."""
    selves = with_duplicates(player)
    names = [each.name for each in selves]
    names += Alias.objects.filter(player__in=selves).values_list("key", flat=True)
    others = player.league.players.exclude(pk__in=[each.pk for each in selves])
    eraser = NameEraser(names, others.values_list("name", flat=True), replacement)
    their_matches = set(player.participations.values_list("match", flat=True))
    return lambda note, match: eraser.erase(note, match in their_matches)[:MAX_NOTE].strip()


def notes_without(player: Player, replacement: str) -> list[NewNote]:
    erase = note_eraser(player, replacement)
    noted = player.league.matches.exclude(note="").only("league", "note", "version")
    notes = (NewNote(match, erase(match.note, match.pk)) for match in noted.iterator())
    return [note for note in notes if note.text != note.match.note]
