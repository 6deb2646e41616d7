"""Setting a competition up."""

import pytest

from leagues.boards.services.boards import save_game
from leagues.competitions.services.entrants import NewEntrant, enter_late, rename_team
from leagues.competitions.services.setting_up import set_seeds
from leagues.core.errors import Refusal
from leagues.players.services.roster import add_players, edit_player
from leagues.settings.services.leagues import change_settings
from tests.helpers import play, player, ratings
from tests.leagues.competitions.following import open_form, points, to_play, win


def seeds(page):
    return page.texts(".ordering bdi")


@pytest.mark.parametrize(
    ("format_key", "size"),
    [
        ("round_robin", "7 rounds and 21 matches"),
        ("knockout", "3 rounds and 6 matches"),
        ("double_elimination", "8 rounds and 12 matches"),
        ("groups_knockout", "5 rounds and 12 matches"),
        ("swiss", "3 rounds and 9 matches"),
    ],
)
def test_a_draft_says_how_many_rounds_and_matches_it_makes(draft_of, format_key, size):
    assert f"7 entrants: {size}." in draft_of(format_key, 7).text


def test_everyone_or_a_tag_is_ticked_in_one_go(club, actor, olga):
    for name in "Cat", "Eli", "Hal":
        edit_player(club, actor, player(club, name).pk, tags="Juniors")
    edit_player(club, actor, player(club, "Gus").pk, archived=True)
    page = olga.open(club.url("new_competition"))
    everyone = page.press("Everyone", {"Name": "Cup", "format": "knockout"})
    assert everyone.texts("#summary") == ["7 entrants: 3 rounds and 6 matches."]
    juniors = everyone.press("Nobody").press("Juniors").press("See the draw")
    assert (juniors.heading, seeds(juniors)) == ("Cup", ["Cat", "Eli", "Hal"])


def test_too_few_entrants_are_refused_and_nothing_is_lost(club, draft_of):
    page = draft_of("round_robin", 1)
    assert "from 2 to 40 entrants" in page.text
    assert page.form("See the draw").value("Name") == "Cup"
    assert not club.competitions.exists()


def test_only_organisers_see_a_draft(club, draft_of, viewer):
    draft = draft_of("knockout")
    assert "Competitions" not in viewer.open(club.url("on_now")).text
    assert viewer.open(club.competitions.get().get_absolute_url()).status == 404
    draft.press("Start it")
    page = (
        viewer.open(club.get_absolute_url()).follow("On now").follow("Competitions").follow("Cup")
    )
    assert page.texts(".now .match-side") == ["Ana", "Dev", "Ben", "Cat"]


def test_seeds_come_from_ratings_and_can_be_moved_or_drawn(club, draft_of):
    play(club, "Dev", "Ana")
    draft = draft_of("knockout", 8)
    assert seeds(draft) == ["Dev", "Ben", "Cat", "Eli", "Fay", "Gus", "Hal", "Ana"]
    moved = draft.press("Save the order", {"Position of Ana": 2})
    assert seeds(moved) == ["Dev", "Ana", "Ben", "Cat", "Eli", "Fay", "Gus", "Hal"]
    draws = {tuple(seeds(moved.press("Draw at random"))) for _ in range(4)}
    assert len(draws) > 1
    assert seeds(moved.press("By rating"))[0] == "Dev"


def test_a_seed_that_is_typed_just_before_starting_counts(draft_of):
    started = draft_of("knockout").press("Start it", {"Position of Dev": 1})
    assert to_play(started) == ["Dev v Cat", "Ana v Ben"]


def test_a_second_tap_on_start_draws_nothing_again(club, draft_of):
    draft = draft_of("knockout")
    draft.press("Start it")
    assert "It has started" in draft.press("Start it").text
    assert club.competitions.get().fixtures.count() == 3


def test_a_drafts_format_and_entrants_can_be_changed(club, draft_of):
    form = draft_of("knockout").follow("Format and entrants")
    draft = form.press("See the draw", {"format": "round_robin", "Eli": True, "Ana": False})
    assert seeds(draft) == ["Ben", "Cat", "Dev", "Eli"]
    assert "3 rounds and 6 matches" in draft.text


def test_teams_are_typed_with_or_without_names(club, olga):
    typed = {"Name": "Pairs", "format": "knockout", "Teams": "The Aces: Ana & Bem\ncat and dev"}
    refused = olga.open(club.url("new_competition")).press("See the draw", typed)
    assert "Nobody here is called Bem." in refused.text
    twice = refused.press("See the draw", {"Teams": "Ana & Ben\nCat & Ana"})
    assert "Ana cannot be in it twice." in twice.text
    draft = twice.press("See the draw", {"Teams": "The Aces: Ana & Ben\ncat and dev"})
    finished = win(draft.press("Start it"), "The Aces v Cat & Dev")
    assert "The Aces champion" in finished.text
    assert ratings(club) == {"Ana": 1516, "Ben": 1516, "Cat": 1484, "Dev": 1484}


def test_a_change_of_entrants_keeps_the_order_of_those_who_stay(club, actor, olga):
    edit_player(club, actor, player(club, "Gus").pk, starting_rating=1800)
    teams = "Reds: Ana & Ben\nBlues: Cat & Dev\nGreens: Eli & Fay"
    typed = {"Name": "Pairs", "format": "knockout", "Teams": teams}
    olga.open(club.url("new_competition")).press("See the draw", typed)
    pairs = club.competitions.get()
    set_seeds(pairs, actor, [3, 1, 2])
    form = olga.open(pairs.url("draft")).follow("Format and entrants")
    changed = teams.replace("Reds", "Rubies").replace(" & Fay", "") + "\nStars: Gus & Hal"
    assert seeds(form.press("See the draw", {"Teams": changed})) == [
        "Stars",
        "Greens",
        "Rubies",
        "Blues",
    ]


@pytest.mark.parametrize(
    ("teams", "error"),
    [
        ("Reds: Ana &\nBlues: Cat & Dev", "A partner is missing from “Reds: Ana &”."),
        ("Reds: Ana & Ben\nreds: Cat & Dev", "Two teams cannot both be called reds."),
    ],
)
def test_a_slip_that_the_draw_would_hide_is_refused(club, olga, teams, error):
    typed = {"Name": "Pairs", "format": "knockout", "Teams": teams}
    refused = olga.open(club.url("new_competition")).press("See the draw", typed)
    assert refused.texts(".errorlist li") == [error]


def test_a_team_cannot_take_anothers_name_later(club, actor, olga):
    typed = {"Name": "Pairs", "format": "round_robin", "Teams": "Reds: Ana & Ben\nCat & Dev"}
    olga.open(club.url("new_competition")).press("See the draw", typed).press("Start it")
    pairs = club.competitions.get()
    late = NewEntrant((player(club, "Eli").pk, player(club, "Fay").pk), "REDS")
    with pytest.raises(Refusal, match="Two teams cannot both be called REDS"):
        enter_late(pairs, actor, late)
    with pytest.raises(Refusal, match="Two teams cannot both be called Reds"):
        rename_team(pairs, actor, 2, "Reds")


def test_a_team_or_a_player_may_have_a_colon_in_its_name(club, actor, olga):
    add_players(club, actor, [{"name": "Ida:Fox"}, {"name": "Jo:Kim"}, {"name": "Kit"}])
    teams = "Y7: Blue: Ana & Ben\nIda:Fox & Cat\nThe Aces: Jo:Kim & Kit"
    typed = {"Name": "Pairs", "format": "knockout", "Teams": teams}
    draft = olga.open(club.url("new_competition")).press("See the draw", typed)
    assert sorted(seeds(draft)) == ["Ida:Fox & Cat", "The Aces", "Y7: Blue"]
    assert seeds(draft.follow("Format and entrants").press("See the draw")) == seeds(draft)


def test_a_first_name_will_do_unless_two_have_it(club, actor, olga):
    add_players(club, actor, [{"name": name} for name in ("Ida Fox", "Jo Kim", "Jo Lee")])
    typed = {"Name": "Pairs", "format": "knockout", "Teams": "Ida & Jo\nAna & Zed"}
    refused = olga.open(club.url("new_competition")).press("See the draw", typed)
    assert refused.texts(".errorlist li") == [
        "2 players are called Jo. Type the whole name, such as Jo Kim.",
        "Nobody here is called Zed.",
    ]
    draft = refused.press("See the draw", {"Teams": "Ida & Jo Lee\nAna & Ben"})
    assert seeds(draft) == ["Ida Fox & Jo Lee", "Ana & Ben"]


def test_a_requested_bye_does_not_outlive_the_swiss_it_was_for(draft_of):
    draft = draft_of("swiss", 4)
    draft.follow("Ana").press("Save", {"Round 1": "A bye worth a draw"})
    changed = draft.follow("Format and entrants").press("See the draw", {"format": "round_robin"})
    assert points(win(changed.press("Start it"), "Ben v Cat"))["Ana"] == "0"


def test_a_brackets_matches_are_numbered_without_its_byes(draft_of):
    cards = draft_of("knockout", 5).texts(".bracket-card")
    assert cards[:2] == ["Match 1 Dev Eli", "Match 2 Ana Winner of match 1"]


def test_points_follow_the_sport_until_it_starts(club, actor, draft_of):
    change_settings(club, actor, sport="table_tennis")
    started = draft_of("round_robin", 2).press("Start it")
    change_settings(club, actor, sport="football")
    assert points(win(started, "Ana v Ben")) == {"Ana": "2", "Ben": "1"}


def test_points_and_tiebreaks_can_be_changed_later_but_not_the_draw(start):
    options = win(start("round_robin"), "Ana v Dev").follow("Organise").follow("Options")
    assert "Each pair meets" not in options.text
    assert "A win must earn the most" in options.press("Save the options", {"win": 0}).text
    assert points(options.press("Save the options", {"win": 2}))["Ana"] == "2"


def test_groups_that_cannot_be_drawn_are_refused_beside_the_field(draft_of):
    page = draft_of("groups_knockout", 5, groups=3)
    assert "A group has from 2" in page.form("Save the options").error("groups")


def test_a_swiss_warns_of_too_many_rounds(draft_of):
    assert "more rounds than half the field" in draft_of("swiss", 6, rounds=4).text


def test_an_unrated_competition_moves_no_rating(club, start):
    page = start("knockout", is_rated=False)
    page = win(win(page, "Ana v Dev"), "Ben v Cat", ending="retired", sets="1-6 0-2")
    assert (to_play(page), ratings(club)) == (["Ana v Ben"], {})


def test_a_games_competition_is_seeded_and_rated_on_its_board(club, actor, olga, draft_of):
    darts = save_game(club, actor, None, "Darts", False)
    play(club, "Dev", "Ana", game=darts.pk)
    play(club, "Ana", "Dev", weight=3)
    page = draft_of("knockout", game="Darts").press("By rating").press("Start it")
    assert open_form(page, "Dev v Ana").form("Save").value("game") == str(darts.pk)
    win(page, "Ben v Cat")
    assert ratings(club, darts)["Ben"] == 1516


def test_a_player_or_game_that_a_competition_uses_cannot_be_removed(club, actor, olga, draft_of):
    darts = save_game(club, actor, None, "Darts", False)
    draft_of("knockout", game="Darts")
    edit = olga.open(club.url("edit_player", player(club, "Ana").pk))
    assert "Ana is in a competition" in edit.press("Remove this player, who has no matches").text
    assert "the game of Cup" in olga.open(club.url("edit_game", darts.pk)).press("Remove it").text


def test_deleting_a_competition_keeps_its_matches(club, start):
    page = win(start("knockout"), "Ana v Dev").follow("Organise").follow("Delete it")
    assert "Its 1 match stays in the league" in page.text
    page.press("Delete the competition")
    assert ratings(club) == {"Ana": 1516, "Dev": 1484}
    assert (club.competitions.exists(), club.has_competitions) == (False, False)
