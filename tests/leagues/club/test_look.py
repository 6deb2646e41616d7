"""A league's colour, logo and rules, its icon, and what a chat is shown of it."""

import json
from collections import Counter
from io import BytesIO
from itertools import product
from warnings import catch_warnings

import pytest
from django.core.management import CommandError
from django.urls import reverse
from PIL import Image

from leagues.club.services import change_look
from leagues.core.errors import Refusal
from leagues.core.pictures import as_logo
from leagues.models import League, Logo
from leagues.players.services.roster import edit_player
from leagues.settings.services.leagues import change_settings, create_league
from leagues.sharing.services.sharing import set_embed_address
from tests.browsing import Browser
from tests.helpers import force, play, player, run
from tests.leagues.club.pictures import RED, give_a_look, opened, picture, upload
from tests.leagues.transfer.test_fourth_format import exported
from tests.own_links import phone_of

ORIENTATION, TURNED_RIGHT, CAMERA = 0x0112, 6, 0x0110


@pytest.fixture
def form(league, olga):
    return olga.open(league.url("manage")).follow("Colour, logo and rules")


def fetched(page, selector, attribute="href"):
    return page.browser.open(page.html.select_one(selector)[attribute])


def logo_on(page):
    return opened(fetched(page, "img.crest", "src").body)


def preview_of(page):
    return {tag["property"]: tag["content"] for tag in page.html.select("meta[property]")}


def test_a_colour_reaches_every_page_in_shades_that_can_be_read(league, form, viewer):
    form.press("Save", {"Colour": "#FFD400"})
    page = viewer.open(league.url("matches"))
    stylesheet = fetched(page, "link[href^='/colours/']").body.decode()
    light, dark = stylesheet.split("@media")
    assert "--club: #ffd400;" in light
    assert "--on-club: #000000;" in light
    assert "--accent: #ffd400;" not in light
    assert "--accent: #ffd400;" in dark


def test_a_colour_cannot_carry_a_style(form):
    refused = form.press("Save", {"Colour": "#fff;x:y", "About and rules": "Tuesdays"})
    assert refused.form("Save").error("Colour") == "Give a colour such as #0b7a5c."
    assert refused.form("Save").value("About and rules").strip() == "Tuesdays"


def test_the_rules_stay_text_and_keep_their_lines(league, form, viewer):
    play(league, "Ana", "Ben")
    form.press("Save", {"About and rules": "<b>Tuesdays</b>\n\nSee https://example.org/rules"})
    about = viewer.open(league.get_absolute_url()).follow("Rules")
    assert about.texts("main [dir] p") == ["<b>Tuesdays</b>", "See https://example.org/rules"]
    assert dict(about.links())["https://example.org/rules"] == "https://example.org/rules"
    assert "Tuesdays" not in str(league.audit.latest("id").after)


def test_the_rules_may_be_as_long_as_the_box_allows(league, form):
    assert "Saved." in form.press("Save", {"About and rules": "ab\n" * 999 + "abc"}).text
    assert "at most 3000" in form.reload().press("Save", {"About and rules": "a" * 3001}).text


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP", "GIF"])
def test_a_logo_is_stored_as_a_small_png(league, form, viewer, kind):
    form.press("Save", {"Logo": upload(picture(kind, (2048, 1024)))})
    logo = logo_on(viewer.open(league.get_absolute_url()))
    assert (logo.format, logo.size) == ("PNG", (512, 256))
    assert logo.getpixel((9, 9)) == pytest.approx((*RED, 255), abs=3)


def test_a_photo_is_turned_upright_and_tells_nothing_of_its_camera(form):
    details = Image.Exif()
    details.update({ORIENTATION: TURNED_RIGHT, CAMERA: "Olga's phone"})
    photo = picture("JPEG", (300, 100), exif=details, icc_profile=b"Olga's screen")
    logo = logo_on(form.press("Save", {"Logo": upload(photo)}))
    assert (logo.size, logo.info) == ((100, 300), {})


def test_a_photo_with_damaged_details_is_taken_or_refused():
    details = Image.Exif()
    details.update({ORIENTATION: TURNED_RIGHT, CAMERA: "Phone", 0x011A: 72.0, 0x0128: 2})
    whole = details.tobytes()
    outcomes = Counter()
    for place, value in product(range(6, len(whole)), [1, 2, 5, 17, 0x1A]):
        damaged = whole[:place] + bytes([value]) + whole[place + 1 :]
        with catch_warnings(action="ignore"):
            try:
                outcomes[opened(as_logo(picture("JPEG", (6, 2), exif=damaged))).size] += 1
            except Refusal:
                outcomes["refused"] += 1
    assert outcomes.keys() <= {(2, 6), (6, 2), "refused"}
    assert outcomes["refused"] < outcomes.total() / 20


def test_a_phones_largest_photo_is_taken():
    assert opened(as_logo(picture("JPEG", (8000, 6000), mode="L", colour=9))).size == (512, 384)


@pytest.mark.parametrize(("ink", "corner"), [("white", (27, 30, 39, 255)), ("navy", (0, 0, 0, 0))])
def test_only_a_white_logo_gets_a_dark_background(ink, corner):
    drawing, file = Image.new("RGBA", (40, 40)), BytesIO()
    drawing.paste(ink, (10, 10, 30, 30))
    drawing.save(file, "PNG")
    assert opened(as_logo(file.getvalue())).getpixel((0, 0)) == corner


def test_a_scan_keeps_its_greys(form):
    page = form.press("Save", {"Logo": upload(picture(mode="I;16", colour=100 * 257))})
    assert logo_on(page).getpixel((0, 0)) == (100, 100, 100, 255)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: b"<svg onload='alert(1)'/>", "cannot be read as a PNG"),
        (lambda: picture("TIFF"), "cannot be read as a PNG"),
        (lambda: picture()[:200], "cannot be read as a PNG"),
        (lambda: picture(size=(5001, 5000), mode="1", colour=0), "25 million pixels"),
        (lambda: picture() + bytes(10 * 2**20), "10 MB"),
    ],
)
def test_a_bad_logo_is_refused_and_the_old_one_stays(league, actor, form, make, message):
    give_a_look(league, actor)
    refused = form.reload().press("Save", {"Logo": upload(make())})
    assert message in refused.form("Save").error("Logo")
    assert logo_on(refused).size == (512, 171)


def test_a_logo_is_kept_replaced_and_removed(league, form):
    first = form.press("Save", {"Logo": upload(picture())})
    kept = first.press("Save", {"About and rules": "Tuesdays"})
    assert kept.html.select_one(".crest") == first.html.select_one(".crest")
    replaced = kept.press("Save", {"Logo": upload(picture(size=(8, 8))), "Remove the logo": True})
    assert replaced.html.select_one(".crest") != first.html.select_one(".crest")
    assert logo_on(replaced).size == (8, 8)
    removed = replaced.press("Save", {"Remove the logo": True})
    assert removed.html.select_one(".crest")["data-initials"] == "TC"
    assert not Logo.objects.exists()


def test_a_page_left_open_keeps_another_organisers_colour(league, actor, form):
    change_look(league, actor, colour="#112233")
    form.press("Save", {"About and rules": "Tuesdays"})
    league.refresh_from_db()
    assert (league.colour, league.about) == ("#112233", "Tuesdays")


def test_a_phone_gets_the_leagues_own_name_and_icon(league, actor, viewer):
    def icons():
        page = viewer.open(league.get_absolute_url())
        manifest = json.loads(fetched(page, "[rel=manifest]").body)
        assert (manifest["name"], manifest["start_url"]) == ("Tuesday Club", page.path)
        return {icon["src"]: opened(viewer.open(icon["src"]).body) for icon in manifest["icons"]}

    usual = icons()
    change_look(league, actor, colour="#000000")
    black = icons()
    give_a_look(league, actor)
    with_logo = icons()
    assert len(usual | black | with_logo) == 6  # so that no phone keeps an old one
    assert [icon.size for icon in black.values()] == [(192, 192), (512, 512)]
    assert [icon.getpixel((0, 0)) for icon in black.values()] == [(0, 0, 0)] * 2
    assert [icon.getextrema()[0] for icon in black.values()] == [(0, 255)] * 2
    assert [icon.getpixel((icon.width // 2,) * 2) for icon in with_logo.values()] == [RED] * 2
    assert viewer.open(league.url("icon", 20_000)).status == 404


def test_a_players_icon_opens_their_own_page(league):
    page = phone_of(league, "Ana")
    assert json.loads(fetched(page, "[rel=manifest]").body)["start_url"] == league.url("my_page")


def test_a_chat_shows_the_leagues_name_and_no_players(league, viewer):
    play(league, "Ana", "Ben")
    preview = preview_of(viewer.open(league.url("player", player(league, "Ana").pk)))
    assert preview["og:title"] == "Tuesday Club"
    assert preview["og:description"] == "The leaderboard and results, with 1 match so far."
    assert preview["og:image"].startswith("http://testserver/l/")
    assert opened(viewer.open(preview["og:image"]).body).size == (512, 512)


def test_a_chat_learns_nothing_of_a_closed_league(league, viewer, scan_poster):
    force(league, closed=True)
    for page in viewer.open(league.get_absolute_url()), scan_poster():
        assert preview_of(page) == preview_of(Browser().open("/"))
        assert preview_of(page)["og:title"] == "Elo Leagues"


def test_an_embedded_table_has_the_colour_and_not_the_address(league, actor, viewer):
    give_a_look(league, actor)
    set_embed_address(league, actor, True)
    play(league, "Ana", "Ben")
    page = viewer.open(reverse("embedded_table", args=[league.embed_token]))
    assert b"/colours/ffd400.css" in page.body
    assert league.secret.encode() not in page.body


def test_initials_follow_the_name_that_is_shown_and_keep_their_colour(league, actor, viewer):
    def monogram():
        return viewer.open(league.get_absolute_url()).html.select_one("#table .monogram")

    play(league, "Ana", "Ben")
    before = monogram()
    edit_player(league, actor, player(league, "Ana").pk, name="Ana Silva", public_name="Tiger")
    assert (before["data-initials"], monogram()["data-initials"]) == ("A", "T")
    assert monogram()["class"] == before["class"]
    ana, ben = viewer.open(league.get_absolute_url()).html.select("#table .monogram")
    assert ana["class"] != ben["class"]


def test_anonymising_points_out_a_name_in_the_rules(league, actor, olga):
    give_a_look(league, actor, about="Ana has the key.")
    for name, is_named in ("Ana", True), ("Ben", False):
        page = olga.open(league.url("anonymise", player(league, name).pk))
        assert ("seems to name them" in page.text) == is_named


def test_the_look_moves_with_its_league(league, actor, tmp_path):
    give_a_look(league, actor)
    play(league, "Ana", "Ben")
    (tmp_path / "league.json").write_text(exported(league))
    run("import_matches", "Copy", tmp_path / "league.json")
    copy = League.objects.latest("id")
    assert (copy.colour, copy.about, copy.has_qr_on_tv) == ("#ffd400", league.about, False)
    assert bytes(copy.logo.png) == bytes(league.logo.png)


def test_an_import_does_not_drop_the_look_unasked(league, actor, tmp_path):
    give_a_look(league, actor)
    play(league, "Ana", "Ben")
    (tmp_path / "league.json").write_text(exported(league))
    other = create_league(actor, name="Other")
    play(other, "Eli", "Fay")
    with pytest.raises(CommandError, match="colour, rules and logo can only go into a new one"):
        run("import_matches", other.address, tmp_path / "league.json")


def test_a_closed_league_comes_in_closed_and_an_open_one_opens_none(league, actor, tmp_path):
    play(league, "Ana", "Ben")
    for is_closed in True, False:
        force(league, closed=is_closed)
        (tmp_path / "league.json").write_text(exported(league))
        other = create_league(actor, name="Other", closed=not is_closed, listed=is_closed)
        run("import_matches", other.address, tmp_path / "league.json")
        other.refresh_from_db()
        assert (other.closed, other.listed, other.match_count) == (True, False, 1)


def test_an_import_keeps_what_a_league_has_of_its_own(league, actor, tmp_path):
    give_a_look(league, actor)
    play(league, "Ana", "Ben")
    (tmp_path / "league.json").write_text(exported(league))
    other = create_league(actor, name="Other", colour="#112233")
    change_settings(other, actor, sport="chess")
    run("import_matches", other.address, tmp_path / "league.json")
    other.refresh_from_db()
    assert (other.colour, other.about) == ("#112233", league.about)
