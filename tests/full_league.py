"""A small league with one of everything, built through the services.

A match can be told by its players: no two have the same three best-placed ones.
"""

import io

from leagues.audit.services import undo_audit_entry
from leagues.boards.services.boards import save_game, set_shape_boards
from leagues.core.endings import Ending
from leagues.core.events import Event
from leagues.matches.services.corrections import correct_match, set_void
from leagues.matches.services.entries import log_match
from leagues.players.services.identity import merge_players
from leagues.players.services.roster import add_players, edit_player
from leagues.seasons.services import save_season
from leagues.settings.services.leagues import create_league
from leagues.sharing.services.sharing import set_scorekeeper_link
from leagues.transfer.queries.import_plan import read_file_for
from leagues.transfer.readers.choices import ImportChoices
from leagues.transfer.services.imports import import_file
from tests.helpers import day, player, result

NAME = "Full House"
REGULARS = ["Ana", "Ben", "Cat", "Dev", "Eli"]
GUEST = "Gus"
LEAVER = "Lea"
IMPORTED = "Ivo"
DUPLICATE = "Benjamin"  # merged into Ben
LOOKALIKE = "Anna"  # has no match, and may be a duplicate of Ana
NAMES = [*REGULARS, GUEST, LEAVER, IMPORTED, DUPLICATE, LOOKALIKE]


def build_full_league(actor):
    """The actor's user organises it. Its matches fill more than a page, and so do Ana's."""
    league = create_league(actor, name=NAME)
    add_players(league, actor, [{"name": name} for name in NAMES if name != IMPORTED])
    set_shape_boards(league, actor, ["singles", "doubles"])
    save_game(league, actor, None, "Darts", lowest_wins=False)
    save_game(league, actor, None, "Golf", lowest_wins=True, sport="board_games")
    edit_player(league, actor, player(league, "Eli").pk, starting_rating=1250, tags="Juniors")

    _play_the_winter(league, actor)
    _import_results(league, actor)
    _play_the_spring(league, actor)
    _make_corrections(league, actor)

    save_season(league, actor, None, "Spring", day(10), pull=25, earlier="Winter")
    merge_players(league, actor, player(league, DUPLICATE).pk, player(league, "Ben").pk)
    edit_player(league, actor, player(league, GUEST).pk, is_guest=True)
    edit_player(league, actor, player(league, LEAVER).pk, archived=True)
    set_scorekeeper_link(league, actor, True)
    league.refresh_from_db()
    return league


def _play_the_winter(league, actor):
    darts = league.boards.get(name="Darts").pk
    results = [
        result("Ana", "Ben", scores=[11, 7], note="The opening match"),
        result("Cat", "Dev", places=[1, 1]),
        result("Ana", "Cat", sets=((11, 7), (9, 11), (11, 5)), on=1),
        result(LEAVER, "Ana", on=1),
        result("Ana+Ben", "Cat+Dev", on=2),
        result("Dev", GUEST, game=darts, on=2),
        result(DUPLICATE, "Cat", on=3),
    ]
    for each in results:
        log_match(league, actor, each)


def _import_results(league, actor):
    """One import that stays, and one that is corrected and then undone."""
    _import(league, actor, f"{day(4)},{IMPORTED},Ana\n{day(4)},Cat,{IMPORTED}\n")
    _import(league, actor, f"{day(5)},Dev,{IMPORTED}\n")
    entry = league.audit.filter(event=Event.IMPORT_DONE).latest("id")
    match = league.matches.get(date=day(5))
    correct_match(league, actor, match.pk, match.version, result(IMPORTED, "Dev", on=5))
    undo_audit_entry(league, actor, entry)


def _import(league, actor, rows):
    file = f"Date,Winner,Loser\n{rows}".encode()
    plan = import_file(league, actor, read_file_for(league, io.BytesIO(file), ImportChoices()))
    assert not plan.is_blocked


def _play_the_spring(league, actor):
    darts = league.boards.get(name="Darts").pk
    golf = league.boards.get(name="Golf").pk
    results = [
        result("Ana", "Dev", game=darts, on=10),
        result("Eli", "Ana", game=darts, on=10),
        result("Ben", "Dev", game=darts, weight=2, on=11),
        result("Cat", "Ana", "Eli", "Ben", scores=[70, 72, 75, 81], game=golf, on=11),
        result("Ana+Dev", "Eli+Cat", scores=[21, 15], on=12),
        result("Ben+Eli", "Ana+Cat", on=12),
        result("Dev+Cat", "Ben", on=13),
        result("Ana", GUEST, home=0, on=13),
        result("Eli", "Ben", on=14),
        result("Eli", GUEST, ending=Ending.WALKOVER, on=14),
        result("Dev", LEAVER, sets=((6, 11), (2, 3)), ending=Ending.RETIRED, on=14),
        result(f"Ben+{GUEST}", game=golf, scores=[140], ending=Ending.ALL_LOST, on=14),
        result("Ben", LEAVER, places=[1, 1], ending=Ending.NO_RESULT, on=14),
    ]
    for each in results:
        log_match(league, actor, each)


def _make_corrections(league, actor):
    """A void match, a restored one, and one that was corrected twice."""
    void = log_match(league, actor, result("Cat", GUEST, on=14))
    set_void(league, actor, [void.pk], True)

    restored = log_match(league, actor, result("Cat", "Eli", on=15))
    set_void(league, actor, [restored.pk], True)
    set_void(league, actor, [restored.pk], False)

    corrected = log_match(league, actor, result("Dev", "Eli", on=15))
    correct_match(league, actor, corrected.pk, 1, result("Eli", "Dev", on=15))
    correct_match(league, actor, corrected.pk, 2, result("Eli", "Dev", scores=[11, 9], on=15))
