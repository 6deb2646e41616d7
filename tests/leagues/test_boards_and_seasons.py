import pytest

from leagues.services.matches import set_void
from leagues.services.players import edit_player
from tests.helpers import day, play, player, ratings, singles, text


def test_singles_and_doubles_boards_come_from_the_same_log(league, signed_in):
    play(league, "Ana", "Ben")
    play(league, "Ben+Cat", "Ana+Dev")
    signed_in.post(league.url("boards"), {"kinds": ["singles", "doubles"]})
    assert ratings(league, league.boards.get(kind="singles")) == {"Ana": 1516, "Ben": 1484}
    assert ratings(league, league.boards.get(kind="doubles"))["Ben"] == 1516


def test_each_game_has_a_board_and_its_own_scoring_direction(league, signed_in):
    signed_in.post(league.url("add_game"), {"name": "Golf", "lowest_wins": "on"})
    signed_in.post(league.url("add_game"), {"name": "Darts"})
    assert "already a game" in text(signed_in.post(league.url("add_game"), {"name": "golf"}))
    golf, darts = league.boards.filter(kind="game")
    for game in golf, darts:
        signed_in.post(league.url("log"), singles(winner="", score0=70, score1=80, game=game.pk))
    assert (ratings(league, golf)["Ana"], ratings(league, darts)["Ana"]) == (1516, 1484)
    assert "has matches" in text(signed_in.post(league.url("edit_game", golf.pk), {"remove": ""}))


def start_season(client, league, name, on, **fields):
    data = {"name": name, "start": day(on), "ratings": "carry", "pull": 25} | fields
    return client.post(league.url("manage_seasons"), data)


@pytest.mark.parametrize(("rule", "ana"), [("carry", 1516), ("pull", 1512), ("reset", 1500)])
def test_what_a_new_season_does_to_ratings(league, signed_in, rule, ana):
    play(league, "Ana", "Ben")
    start_season(signed_in, league, "Spring", 1, ratings=rule)
    assert ratings(league)["Ana"] == ana
    assert ratings(league, on=day(0))["Ana"] == 1516


def test_a_seasons_table_counts_and_ranks_only_its_own_play(league, signed_in):
    play(league, "Ana", "Ben")
    start_season(signed_in, league, "Spring", 1)
    play(league, "Ben", "Cat", on=1)
    rows = signed_in.get(league.get_absolute_url()).context["table"].rows
    assert [(r.name, r.rank, r.wins, r.losses) for r in rows] == [
        ("Ana", None, 0, 0),
        ("Ben", 1, 1, 0),
        ("Cat", 2, 0, 1),
    ]


def test_a_champion_stays_after_leaving_and_changes_with_a_correction(league, signed_in, actor):
    start_season(signed_in, league, "Winter", -9)
    play(league, "Cat", "Dev")
    decider = play(league, "Ana", "Cat")
    start_season(signed_in, league, "Spring", 1, ratings="reset")
    edit_player(league, actor, player(league, "Ana").pk, archived=True)
    assert "Ana champion" in text(signed_in.get(league.url("seasons")))
    set_void(league, actor, [decider.pk], True)
    assert "Cat champion" in text(signed_in.get(league.url("seasons")))


def test_a_season_cannot_start_in_the_future_or_with_another(league, signed_in):
    start_season(signed_in, league, "Spring", 1)
    assert "Another season starts" in text(start_season(signed_in, league, "Twin", 1))
    assert "today at the latest" in text(start_season(signed_in, league, "Later", 99_999))
    assert league.seasons.count() == 1


def test_a_title_is_not_lost_by_playing_early(league, signed_in):
    start_season(signed_in, league, "Long year", 0)
    play(league, "Ana", "Ben", weight=2)
    play(league, "Cat", "Dev", on=300)
    start_season(signed_in, league, "Next", 365)
    assert "Ana champion" in text(signed_in.get(league.url("seasons")))


def test_the_first_season_can_crown_the_play_before_it(league, signed_in):
    play(league, "Ana", "Ben")
    start_season(signed_in, league, "Spring", 5, earlier="Winter")
    assert "Winter 10 Mar 2025 to 14 Mar 2025 1 Ana champion" in text(
        signed_in.get(league.url("seasons"))
    )
