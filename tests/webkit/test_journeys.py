"""The main journeys, with a pointer that hits whatever is drawn on top."""

import pytest

from tests.elo_site.server import PASSWORD, Installation
from tests.helpers import play
from tests.webkit.launching import AGAIN_IF_WEBKIT_DIES

pytestmark = AGAIN_IF_WEBKIT_DIES


def create_league(window, name):
    window.tap("link", "Create a league")
    window.fill("Name", name)
    window.tap("button", "Create the league")
    window.expect_heading("Three steps to a running league")


def standings(window):
    """Each row's name and rating, from the top."""
    rows = window.run("""
        return [...document.querySelectorAll("#table tbody tr")].map(
            (row) => [row.querySelector("bdi"), row.querySelector(".rating").firstChild]
                .map((part) => part.textContent.trim())
        );
    """)
    return [f"{name} {rating}" for name, rating in rows]


def open_leaderboard(window):
    window.tap("link", "Leaderboard")
    window.expect_heading("Leaderboard")


@pytest.mark.parametrize("screen", ["phone", "laptop"])
def test_from_set_up_to_a_corrected_match(window, tmp_path):
    with Installation(tmp_path / "data") as site:
        window.open(site.url + site.setup_path)
        window.fill("Username", "olga")
        window.fill("Password", PASSWORD)
        window.fill("Password confirmation", PASSWORD)
        window.tap("button", "Create the account")
        create_league(window, "Tuesday Club")
        window.tap("link", "Add players")
        window.fill("Add players", "Ana Silva\nBen Okoro, 1620\nCat Moreau")
        window.tap("button", "Add")
        window.expect_text("Added 3 players")

        window.tap("link", "Log a match")
        window.tap("option", "Ana Silva")
        window.tap("option", "Ben Okoro")
        window.tap("radio", "Ana Silva won")
        window.tap("button", "Save and add another")
        window.expect_text("Ana Silva 1521 +21.3")

        window.tap("link", "Rematch: Ben Okoro won")
        window.expect_chosen("Ben Okoro won")
        window.tap("button", "Save and add another")
        window.expect_text("Ben Okoro 1611 +12.5")
        window.tap("button", "Undo")
        window.expect_text("That entry is undone")
        open_leaderboard(window)
        assert standings(window) == ["Ben Okoro 1599", "Ana Silva 1521"]

        window.fill("Find a player", "sil")
        window.wait_for(lambda: standings(window) == ["Ana Silva 1521"], "the search")
        window.tap("link", "Ana Silva")
        window.expect_heading("Ana Silva")
        window.tap("link", "Ana Silva +21.3 won Ben Okoro −21.3")
        window.expect_heading("Ana Silva beat Ben Okoro")

        window.tap("link", "Correct")
        window.tap("radio", "Ben Okoro won")
        window.tap("button", "Preview the change")
        window.expect_text("This changes 2 players")
        window.tap("button", "Save the correction")
        window.expect_heading("Ben Okoro beat Ana Silva")
        open_leaderboard(window)
        assert standings(window) == ["Ben Okoro 1631", "Ana Silva 1489"]


@pytest.mark.parametrize("screen", ["phone", "laptop"])
def test_a_row_opens_its_own_player(live_server, league, window):
    play(league, "Ana", "Ben")
    play(league, "Cat", "Ben", places=[1, 1])
    window.open(live_server.url + league.url("leaderboard"))
    assert standings(window) == ["Ana 1516", "Cat 1499", "Ben 1485"]

    # This is what makes the whole cell a link where no script runs.
    corners = window.run("""
        const cell = document.querySelectorAll("#table tbody th")[1].getBoundingClientRect();
        const corners = [[cell.left + 2, cell.top + 2], [cell.right - 2, cell.bottom - 2]];
        return corners.map(([x, y]) => document.elementFromPoint(x, y).closest("a")?.textContent);
    """)
    assert corners == ["Cat", "Cat"]

    window.tap("cell", "2")
    window.expect_heading("Cat")


def test_a_league_made_by_name_alone_rates_international_football(
    reference, live_server, admin_client, window
):
    top_three = ["Spain 2112", "Argentina 2083", "France 2011"]
    window.sign_in(live_server, admin_client)
    create_league(window, "Internationals")
    window.tap("link", "Import a spreadsheet")
    window.find("field", "Choose a file").send_keys(str(reference / "international_results.csv"))
    window.tap("button", "Preview")
    window.tap("button", "Import 49,520 matches")
    window.expect_text("Imported 49,520 matches")
    open_leaderboard(window)
    assert standings(window)[:3] == top_three

    window.tap("link", "Manage")
    window.tap("link", "Settings Change the name, sport or rating system")
    window.tap("button", "Save settings")
    window.expect_text("Saved.")
    open_leaderboard(window)
    assert standings(window)[:3] == top_three

    window.tap("link", "Argentina")
    window.expect_heading("Argentina")
