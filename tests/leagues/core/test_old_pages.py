"""A page that was left open must not undo what someone else has done since."""

import pytest

from leagues.boards.services.boards import save_game
from leagues.seasons.services import save_season
from tests.helpers import DAY, day, player

EDITS = {
    "settings": ("Save settings", {"elo_k": "20.0"}, {"Name": "Chess"}),
    "switch": ("Save settings", {"elo_margin": True}, {"elo_k": "20.0"}),
    "player": ("Save", {"Starting rating": "1700.0"}, {"Name": "Anna"}),
    "game": ("Save the game", {"lowest_wins": True}, {"name": "Cricket"}),
    "season": ("Save the season", {"First day": str(day(-5))}, {"Name": "Summer"}),
    "sharing": ("Save", {"visibility": "closed"}, {}),
    "boards": ("Save", {"Doubles": True}, {}),
    "league on admin": ("Save", {"elo_k": "20.0"}, {"Name": "Chess"}),
    "player on admin": ("Save", {"Guest": True}, {"Name": "Anna"}),
}


@pytest.fixture
def urls(league, actor):
    save_game(league, actor, None, "Darts", False)
    save_season(league, actor, None, "Spring", DAY, 0)
    ana = player(league, "Ana").pk
    return {
        "settings": league.url("settings"),
        "switch": league.url("settings"),
        "player": league.url("edit_player", ana),
        "game": league.url("edit_game", league.boards.last().pk),
        "season": league.url("edit_season", league.seasons.get().pk),
        "sharing": league.url("sharing"),
        "boards": league.url("boards"),
        "league on admin": f"/admin/leagues/league/{league.pk}/change/",
        "player on admin": f"/admin/leagues/player/{ana}/change/",
    }


def shown(form):
    unseen = ("csrfmiddlewaretoken", "drawn_with")
    return {(name, value.removesuffix(".0")) for name, value in form.data() if name not in unseen}


@pytest.mark.parametrize("edit", EDITS)
def test_an_old_page_changes_only_what_its_user_changed(urls, owner, edit):
    button, theirs, mine = EDITS[edit]
    old = owner.open(urls[edit])
    old.reload().press(button, theirs)
    both = old.reload().form(button).fill(mine)
    assert shown(old.form(button).fill(mine)) != shown(both)
    old.press(button)
    assert shown(old.reload().form(button)) == shown(both)


def test_a_field_that_both_changed_is_asked_about(league, olga):
    old = olga.open(league.url("settings"))
    old.reload().press("Save settings", {"elo_k": 20})
    asked = old.press("Save settings", {"elo_k": 24})
    assert "Someone else changed this" in asked.form("Save settings").error("elo_k")
    assert old.reload().form("Save settings").value("elo_k") == "20"
    assert asked.press("Save settings").form("Save settings").value("elo_k") == "24"


@pytest.mark.parametrize(
    ("create", "revoke", "token"),
    [
        ("Create a scorekeeper link", "Revoke the link", "scorekeeper_token"),
        ("Create the code to embed", "Revoke the code", "embed_token"),
    ],
)
def test_an_old_sharing_page_leaves_a_live_link_alone(league, olga, create, revoke, token):
    with_none = olga.open(league.url("sharing"))
    with_the_first = with_none.reload().press(create)
    with_the_first.reload().press(revoke).press(create)
    league.refresh_from_db()
    live = getattr(league, token)
    for stale in with_none.press(create), with_the_first.press(revoke):
        assert "Someone else has changed that" in stale.text
        assert live in stale.html.select_one(f"input[readonly][value*='{live}']")["value"]
