import re

import pytest

from leagues.settings.services.leagues import create_league
from tests.helpers import entry, play


def show_as(olga, league, visibility, **fields):
    league.refresh_from_db()
    page = olga.open(league.url("sharing")).press("Save", {"visibility": visibility} | fields)
    league.refresh_from_db()
    return page


def test_listing_and_unlisting(league, olga, viewer, actor):
    show_as(olga, league, "listed", slug="Tuesday")
    listed = viewer.open("/").follow("Tuesday Club")
    assert listed.path == "/l/tuesday/"
    assert league.secret.encode() not in listed.body
    other = create_league(actor, name="Other")
    for taken in "tuesday", league.secret:
        assert "Another league has that" in show_as(olga, other, "listed", slug=taken).text
    show_as(olga, league, "unlisted")
    assert listed.reload().status == 404
    assert "Tuesday Club" not in viewer.open("/").text


@pytest.mark.parametrize("visibility", ["closed", "unlisted"])
def test_a_league_keeps_its_plain_address_for_its_own_people(
    league, olga, viewer, scan_poster, visibility
):
    show_as(olga, league, "listed", slug="tuesday")
    open_form = scan_poster()
    assert open_form.path == "/l/tuesday/log/"
    sharing = show_as(olga, league, visibility)
    assert "Saved." in open_form.press("Save", entry()).text
    turned_away = viewer.open("/l/tuesday/")
    assert b"Tuesday" not in turned_away.body
    assert league.secret.encode() not in turned_away.body
    sharing.press("Save", {"visibility": "listed"})
    assert turned_away.browser.open("/l/tuesday/").heading == "Leaderboard"


def test_a_plain_address_is_given_up_by_emptying_it(league, olga, actor):
    show_as(olga, league, "listed", slug="tuesday")
    show_as(olga, league, "unlisted", slug="")
    other = create_league(actor, name="Other")
    assert show_as(olga, other, "listed", slug="tuesday").path == "/l/tuesday/sharing/"


def test_a_replaced_address_stops_working(league, olga, viewer):
    sharing = olga.open(league.url("sharing"))
    assert "Old links and both posters stop working" in sharing.text
    assert "The unlisted address is replaced" in sharing.press("Replace").text
    assert viewer.open(league.get_absolute_url()).status == 404


def test_replacing_a_listed_leagues_address_promises_no_more_than_it_does(league, olga, viewer):
    sharing = show_as(olga, league, "listed", slug="tuesday")
    assert "The plain address keeps working" in sharing.text
    assert "both posters" not in sharing.body.decode()
    sharing.press("Replace")
    assert [viewer.open(f"/l/{at}/").status for at in ("tuesday", league.secret)] == [200, 404]


@pytest.fixture
def embedded(league, olga):
    """The address in the code to embed."""
    play(league, "Ana", "Ben")
    page = olga.open(league.url("sharing")).press("Create the code to embed")
    code = page.html.select_one("[aria-label='The code to embed']")["value"]
    assert league.secret not in code
    return re.search(r'src="http://testserver([^"]+)"', code)[1]


def test_the_embedded_table_does_not_give_away_an_unlisted_league(league, embedded, viewer, olga):
    for page in viewer.open(embedded), olga.open(embedded):
        assert [row["Rating"] for row in page.rows()] == ["1516 ?", "1484 ?"]
        assert league.secret.encode() not in page.body
        assert page.links() == page.forms == []
    token = embedded.split("/")[2]
    assert viewer.open(f"/l/{token}/").status == viewer.open(f"{embedded}matches/").status == 404


def test_a_listed_leagues_embedded_table_links_to_it(league, embedded, viewer, olga):
    show_as(olga, league, "listed")
    assert viewer.open(embedded).follow("Ana").heading == "Ana"


def test_the_embedded_table_ends_when_revoked_or_closed(league, embedded, viewer, olga):
    show_as(olga, league, "closed")
    assert viewer.open(embedded).heading == "This table is no longer shared"
    sharing = show_as(olga, league, "unlisted")
    assert "Ana" in viewer.open(embedded).text
    sharing.press("Revoke the code")
    assert viewer.open(embedded).heading == "This table is no longer shared"


def test_only_the_embedded_views_may_be_framed(league, embedded, olga):
    for url in embedded, league.url("embed"), "/embed/revoked/":
        page = olga.open(url)
        assert "X-Frame-Options" not in page.response
        assert "frame-ancestors *" in page.response["Content-Security-Policy"]
        assert page.forms == []
    usual = olga.open(league.get_absolute_url()).response
    assert usual["X-Frame-Options"] == "DENY"
    assert "frame-ancestors 'none'" in usual["Content-Security-Policy"]


def test_an_archived_league_takes_no_matches_until_reopened(league, olga, scan_poster):
    open_form = scan_poster()
    archived = olga.open(league.url("sharing")).press("Archive")
    assert scan_poster().heading == "This league is archived"
    refused = open_form.press("Save", entry())
    assert "This league is archived" in refused.text
    archived.press("Reopen")
    refused.press("Save")
    assert league.matches.count() == 1


def test_revoking_shuts_out_a_phone_that_used_the_link(league, scan_poster, olga):
    open_form = scan_poster()
    olga.open(league.url("sharing")).press("Revoke the link")
    assert open_form.press("Save", entry()).status == 403
    assert not league.matches.exists()


def test_the_leaderboard_poster_does_not_let_anyone_keep_score(league, scan_poster, olga):
    poster = olga.open(league.url("sharing")).follow("Leaderboard poster")
    assert f"/l/{league.secret}/" in poster.text
    assert league.scorekeeper_token.encode() not in poster.body
