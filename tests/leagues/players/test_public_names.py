"""Only organisers see a name that has been hidden."""

import pytest
from django.urls import reverse

from leagues.core.public_names import NamedPlayer, gives_away, public_names, short_forms
from leagues.matches.services.entries import log_match
from leagues.players.services.identity import anonymise_player, merge_players
from leagues.players.services.roster import add_players, edit_player
from leagues.settings.services.leagues import change_settings
from leagues.sharing.services.sharing import set_embed_address
from leagues.transfer.queries.exports.catalogue import EXPORTS
from tests.browsing import Browser
from tests.crawling import crawl, kind_of
from tests.full_competitions import add_competitions
from tests.full_league import DUPLICATE, build_full_league
from tests.helpers import entry, play, player, result
from tests.own_links import add_results_in_review, new_code, open_link

SURNAME = "Qwertzington"
TELLTALE = b"wertz"


def hidden_league(actor, way):
    """Everyone has had a surname that nothing else on a page could hold."""
    league = build_full_league(actor)
    change_settings(league, actor, sport="video_games")
    merge = league.players.get(name=DUPLICATE)
    for each in league.players.current():
        details = {"name": f"{each.name} {SURNAME}"}
        if way == "public names":
            details["public_name"] = f"Tiger {each.pk}"
        edit_player(league, actor, each.pk, **details)
    [twin] = add_players(league, actor, [{"name": f"Twin {SURNAME}"}])
    note = f"{SURNAME.upper()} served well"
    log_match(league, actor, result(twin.name, f"Cat {SURNAME}", note=note, on=16))
    merge_players(league, actor, twin.pk, merge.merged_into_id)
    if way == "shortened":
        change_settings(league, actor, shortens_names=True)
    add_competitions(league, actor)
    add_results_in_review(league, player(league, f"Cat {SURNAME}").pk, merge.merged_into_id)
    set_embed_address(league, actor, True)
    league.refresh_from_db()
    return league


def pages_seen(browser, league):
    """All that links lead to, and what forms and scripts ask for."""
    ids = list(league.players.values_list("id", flat=True))
    present = list(league.players.current().filter(archived=False).values_list("id", flat=True))
    cup = league.competitions.get(name="Cup")
    first_pages = [
        browser.open(league.get_absolute_url()),
        browser.open(league.get_absolute_url(), q="a"),
        browser.open(league.get_absolute_url(), on="2025-03-12"),
        browser.open(league.url("matches"), q="e"),
        browser.open(league.url("matches"), player=ids[0]),
        browser.open(league.url("tonight"), kind="singles", here=present),
        browser.open(league.url("versus"), a=ids[0], b=ids[1]),
        browser.open(league.url("embed")),
        browser.open(reverse("embedded_table", args=[league.embed_token])),
        browser.open(reverse("embedded_competition", args=[cup.embed_token])),
        *(browser.open(league.url("player", pk)) for pk in ids),
        *(browser.open(league.url("match", match.pk)) for match in league.matches.all()),
    ]
    assert {page.status for page in first_pages} == {200}
    links = crawl(browser, first_pages, variant_of=lambda page: None)
    others = [
        browser.open(league.url("search"), q="an"),
        browser.open(league.url("log"), side=ids[:2]),
        *(browser.open(league.url("export", name)) for name in EXPORTS),
    ]
    return [*first_pages, *(link.target for link in links), *others]


@pytest.mark.parametrize("way", ["shortened", "public names"])
@pytest.mark.parametrize("role", ["viewer", "player", "scorekeeper", "organiser"])
def test_no_page_gives_a_full_name_to_anyone_but_an_organiser(actor, way, role):
    league = hidden_league(actor, way)
    browser = Browser(actor.user if role == "organiser" else None)
    if role == "scorekeeper":
        browser.open(league.url("scorekeeper", league.scorekeeper_token))
    if role == "player":
        assert open_link(new_code(league, f"Ben {SURNAME}"), browser).texts("#to-confirm li")
    pages = pages_seen(browser, league)
    with_names = {kind_of(page.path) for page in pages if TELLTALE in page.body.lower()}
    if role != "organiser":
        assert with_names == set()
        return
    # Which shows that the same crawl would find them.
    assert with_names >= {"leaderboard", "player", "match", "matches", "versus", "corrections"}
    assert with_names >= {"seasons", "tonight", "high_scores", "search", "log", "export"}
    assert with_names >= {"competitions", "competition", "rounds", "crosstable", "fixture"}
    assert not with_names & {"wall", "embed", "embedded_table", "printout"}
    assert not with_names & {
        "tonight_wall",
        "competition_wall",
        "embedded_competition",
        "competition_printout",
    }


@pytest.fixture
def school(league, actor):
    names = ["Sam Young", "Sam Yates", "Mia Long"]
    add_players(league, actor, [{"name": name} for name in names])
    change_settings(league, actor, shortens_names=True)
    play(league, "Sam Young", "Mia Long")
    return league


def test_one_step_shortens_every_name(league, actor, olga, viewer):
    play(league, "Sam Young", "Sam Yates")
    settings = olga.open(league.url("roster")).follow("Shorten everyone’s surname")
    settings.press("Save settings", {"shortens_names": True})
    assert viewer.open(league.get_absolute_url()).texts("#table bdi") == ["Sam Yo.", "Sam Ya."]
    assert olga.open(league.get_absolute_url()).texts("#table bdi") == ["Sam Young", "Sam Yates"]
    assert "Sam Young shown as Sam Yo." in olga.open(league.url("roster")).text


def test_a_search_does_not_match_what_is_hidden(school, viewer, scan_poster):
    assert "No player matches" in viewer.open(school.get_absolute_url(), q="Young").text
    assert "No player here" in viewer.open(school.url("matches"), q="Young").text
    found = scan_poster().browser.open(school.url("search"), q="Young")
    assert found.texts("[role=option]:not(.new)") == []


def test_a_scorekeeper_picks_by_public_name(school, scan_poster):
    page = scan_poster()
    assert page.texts("#picker bdi")[:2] == ["Mia L.", "Sam Yo."]
    refused = page.press("Save", entry("Sam Y.", "Mia L."))
    assert "Did you mean Sam Y" in refused.text
    assert "Young" not in refused.text
    saved = refused.press("Save", {"Player 1": "Sam Ya."})
    assert "Saved. Sam Ya. 1515" in saved.text
    assert player(school, "Sam Yates").participations.count() == 1


def test_a_scorekeeper_cannot_learn_who_has_a_name_by_adding_it(league, actor, scan_poster):
    edit_player(league, actor, player(league, "Ana").pk, public_name="Tiger")
    unknown = scan_poster().press("Save", entry("Ana", "Ben"))
    refused = unknown.press("Save", {"new": "Ana"})
    assert "That name cannot be added" in refused.text
    assert not league.matches.exists()


def test_a_scorekeepers_newcomer_is_shortened_at_once_and_saved_once(school, scan_poster):
    form = scan_poster().press("Save", entry("Zoe Adams", "Mia L."))
    for _ in range(2):
        saved = form.press("Save", {"new": "Zoe Adams"})
        assert "Saved. Zoe A." in saved.text
    assert school.matches.count() == 2
    assert "It had added Zoe A., now removed" in saved.press("Undo").text


def test_a_note_is_hidden_only_if_it_has_a_private_name(school, olga, viewer):
    harmless = play(school, "Sam Young", "Mia Long", note="Sam served well")
    telling = play(school, "Ana", "Ben", note="Umpired by the Yateses’ and Longs’ aunt")
    assert "Sam served well" in viewer.open(school.url("match", harmless.pk)).text
    assert "Umpired" not in viewer.open(school.url("match", telling.pk)).text
    assert "aunt Only organisers see this" in olga.open(school.url("match", telling.pk)).text


def test_a_merge_keeps_a_public_name_until_it_is_undone(league, actor, olga, viewer):
    olga.open(league.url("roster")).follow("Dev").press("Save", {"Public name": "Tiger"})
    play(league, "Dev", "Ana")
    cat = player(league, "Cat").pk
    merge_players(league, actor, player(league, "Dev").pk, cat)
    assert viewer.open(league.url("player", cat)).heading == "Tiger"
    olga.open(league.url("audit")).follow("Undo", within="li:first-child").press("Undo it")
    assert viewer.open(league.url("player", cat)).heading == "Cat"


def test_anonymising_erases_a_public_name_and_tags(league, actor, viewer):
    ana = player(league, "Ana").pk
    edit_player(league, actor, ana, public_name="Tiger", tags="5B")
    match = play(league, "Ana", "Ben", note="Tiger roared")
    anonymise_player(league, actor, ana)
    assert viewer.open(league.url("player", ana)).heading == "Former player 1 left"
    assert "Former player 1 roared" in viewer.open(league.url("match", match.pk)).text
    assert "Tiger" not in str(list(league.audit.values()))


def test_an_organiser_can_use_a_public_name_and_nobody_can_take_it(league, olga):
    saved = olga.open(league.url("roster")).follow("Dev").press("Save", {"Public name": "Tiger"})
    assert "Viewers see Dev as “Tiger”." in saved.text
    assert olga.open(league.url("log")).press("Save", entry("tiger")).heading == "Dev beat Ben"
    assert olga.open(league.url("matches"), q="Tiger").heading == "Matches of Dev"
    assert "already a player called Tiger" in saved.press("Add", {"Add players": "Tiger"}).text


def test_a_full_name_leads_a_scorekeeper_to_whoever_it_could_be(school, scan_poster):
    for typed in "Sam Young", "Sam Yonge":
        refused = scan_poster().press("Save", entry(typed, "Mia L."))
        assert "Did you mean Sam Yo." in refused.text


def test_a_hidden_name_cannot_be_added_the_other_way_round(school, scan_poster):
    unknown = scan_poster().press("Save", entry("Long Mia", "Ana"))
    assert "Did you mean Mia L." in unknown.text
    assert "That name cannot be added" in unknown.press("Save", {"new": "Long Mia"}).text


def test_an_organiser_can_use_a_shortened_name_and_cannot_add_it(school, olga):
    saved = olga.open(school.url("log")).press("Save", entry("Mia L.", "Ana"))
    assert saved.heading == "Mia Long beat Ana"
    refused = olga.open(school.url("roster")).press("Add", {"Add players": "Mia L."})
    assert "already a player called Mia L." in refused.text


@pytest.mark.parametrize(("surname", "plural"), [("Fox", "Foxes"), ("Brady", "Bradies")])
def test_a_plural_gives_a_surname_away(surname, plural):
    assert gives_away(f"The {plural} came", f"Lou {surname}", f"Lou {surname[0]}.")


def test_a_class_pasted_beside_a_name_is_not_taken_for_part_of_it(league, olga):
    page = olga.open(league.url("roster")).press("Add", {"Add players": "Hal Hopkins, Year 5"})
    assert "A class or group goes under Tags" in page.text


def test_a_public_name_cannot_be_another_players(league, olga):
    page = olga.open(league.url("roster")).follow("Dev").press("Save", {"Public name": "ana"})
    assert "Another player is called ana already." in page.text


@pytest.mark.parametrize(
    ("name", "short"),
    [
        ("Ana Silva", "Ana S."),
        ("Silva, Ana", "Ana S."),
        ("SILVA Ana", "Ana S."),
        ("Ana Maria da Silva (5B)", "Ana S."),
        ("ana.silva@example.org", "ana S."),
        ("Ana Silva, Jr.", "Ana S."),
        ("Ana Silva Year 5", "Ana S."),
        ("Ana", "Ana"),
        ("山田太郎", "山…"),
    ],
)
def test_short_forms(name, short):
    assert short_forms(name)[0] == short


def test_namesakes_are_told_apart_without_giving_a_surname():
    names = ["Sam Young", "Sam Yates", "Amy Li", "Amy Lu", "Tom Smith", "Tom Smithson", "Eve Ray"]
    players = [NamedPlayer(pk, name, "", False) for pk, name in enumerate(names)]
    assert list(public_names(players, shortens=True).values()) == [
        *("Sam Yo.", "Sam Ya.", "Amy L.", "Amy L. 2", "Tom S.", "Tom S. 2", "Eve R.")
    ]


@pytest.mark.parametrize("note", ["OBrien umpired", "o'brien", "SmithJones"])
def test_a_surname_is_known_without_its_apostrophe_or_hyphen(note):
    names = [("Liam O'Brien", "Liam O."), ("Al Smith-Jones", "Al S.")]
    assert any(gives_away(note, *each) for each in names)
    assert not gives_away("AnneMarie umpired", "Anne-Marie Silva", "Anne-Marie S.")
