import datetime as dt
import io
import random

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError

from leagues.audit.queries.previews import preview_undoing
from leagues.audit.services import undo_audit_entry
from leagues.core import log, roster
from leagues.core.change import COMMAND, changing
from leagues.core.events import Event
from leagues.core.wording import sentence
from leagues.matches.services.corrections import correct_match, set_void
from leagues.models import AuditEntry
from leagues.players.services.identity import anonymise_player, merge_players
from leagues.players.services.roster import edit_player
from leagues.settings.services.leagues import change_settings, create_league
from leagues.transfer.queries.fingerprints import RESULT_LENGTH
from leagues.transfer.queries.import_plan import plan_for, read_file_for, target_of
from leagues.transfer.queries.import_preview import projected_outcome
from leagues.transfer.readers import files
from leagues.transfer.readers.choices import ImportChoices
from leagues.transfer.readers.match_list import ParsedMatch
from leagues.transfer.readers.parse_result import ParseResult
from leagues.transfer.services.imports import import_file
from tests.helpers import day, play, player, ratings, result, run

HEADER = "Date,Player 1,Player 2,Score 1,Score 2"
SHEET = [
    "2025-03-10,Ana,Ben,11,7",
    "2025-03-10,Cat,Dev,11,9",
    "2025-03-10,Ana,Ben,11,7",
    "2025-03-11,Eli,Ana,11,3",
    "2025-03-12,Ben,Cat,11,5",
    "2025-03-12,Dev,Eli,11,8",
]


def edited(rows=SHEET, **rows_by_index):
    """Such as `edited(r1="…")`, where None takes the row out."""
    rows = [rows_by_index.get(f"r{index}", row) for index, row in enumerate(rows)]
    return [row for row in rows if row]


def text_of(rows, header=HEADER):
    return "\n".join([header, *rows])


@pytest.fixture
def bring(tmp_path, league):
    def bring(rows, *options, header=HEADER, name="results.csv"):
        (tmp_path / name).write_text(text_of(rows, header), "utf-8")
        printed = run("import_matches", league.name, tmp_path / name, *options)
        league.refresh_from_db()
        return printed

    return bring


def story(league):
    names = roster.names(league)
    results = log.results(list(league.matches.counting().oldest_first())).values()
    return [(each.date, sentence(each, names.get), each.note) for each in results]


def parsed_for(league, rows, header=HEADER, **choices):
    file = io.BytesIO(text_of(rows, header).encode())
    return read_file_for(league, file, ImportChoices(**choices))


def afresh(rows, header=HEADER):
    fresh = create_league(COMMAND, name="Fresh")
    import_file(fresh, COMMAND, parsed_for(fresh, rows, header))
    return story(fresh)


def assert_settled(bring, rows, **how):
    entry_count = AuditEntry.objects.count()
    assert "0 new matches and 0 new players" in bring(rows, **how)
    assert AuditEntry.objects.count() == entry_count


def undo_last_import(league):
    entry = league.audit.filter(event=Event.IMPORT_DONE).latest("id")
    promised = preview_undoing(league, entry).diffs
    expected = ratings(league)
    undo_audit_entry(league, COMMAND, entry)
    for diff in promised:
        expected.pop(diff.name, None)
        if diff.after:
            expected[diff.name] = diff.after.rating
    assert ratings(league) == pytest.approx(expected, abs=0.051)


PLAIN = {
    "score": edited(r1="2025-03-10,Cat,Dev,11,2"),
    "winner": edited(r5="2025-03-12,Dev,Eli,8,11"),
    "date": edited(r3="2025-03-12,Eli,Ana,11,3"),
    "name": edited(r4="2025-03-12,Ben,Zed,11,5"),
    "the first of two twins": edited(r0="2025-03-10,Ana,Ben,7,11"),
    "respelt": [row.replace("Ana", "Anna") for row in SHEET],
    "inserted": [SHEET[0], "2025-03-10,Ben,Dev,11,0", *SHEET[1:]],
    "inserted twin": [SHEET[1], *SHEET],
    "newest first": edited(r1="2025-03-10,Cat,Dev,11,2")[::-1],
    "and a rematch": [*edited(r5="2025-03-12,Dev,Eli,11,6"), "2025-03-12,Dev,Eli,11,1"],
}


@pytest.mark.parametrize("rows", PLAIN.values(), ids=PLAIN)
def test_plain_changes_are_followed_unasked_and_can_be_undone(league, bring, rows):
    bring(SHEET)
    before = story(league)
    bring(rows)
    assert story(league) == afresh(rows)
    assert_settled(bring, rows)
    undo_last_import(league)
    assert story(league) == before
    bring(rows)
    assert story(league) == afresh(rows)


DOUBTFUL = {
    "two things": (SHEET, edited(r3="2025-03-12,Eli,Ana,11,4")),
    "gone, and a similar one added": (SHEET, [*edited(r4=None), "2025-03-12,Ben,Cat,11,6"]),
    "the last date": (SHEET, edited(r5="2025-03-19,Dev,Eli,11,8")),
    "one row's score": (SHEET[:1], ["2025-03-10,Ana,Ben,11,8"]),
    "one row's date": (SHEET[:1], ["2025-03-11,Ana,Ben,11,7"]),
    "one row's name": (SHEET[:1], ["2025-03-10,Ana,Cat,11,7"]),
}


@pytest.mark.parametrize("answer", ["correct", "keep", "add"])
@pytest.mark.parametrize(("first", "second"), DOUBTFUL.values(), ids=DOUBTFUL)
def test_what_may_be_a_rematch_is_asked_once(league, bring, first, second, answer):
    bring(first)
    with pytest.raises(CommandError, match=r"(?s)may be a correction.*--changed correct"):
        bring(second)
    bring(second, f"--changed={answer}")
    added = [row for row in second if row not in first]
    expected = {"correct": second, "keep": first, "add": first + added}[answer]
    assert sorted(story(league)) == sorted(afresh(expected))
    assert_settled(bring, second)


def test_a_row_is_corrected_into_the_twin_of_a_later_one(league, bring):
    bring(edited(r0="2025-03-10,Ana,Ben,7,11"))
    bring(SHEET)
    assert story(league) == afresh(SHEET)


def test_a_missing_row_is_reported_and_voided_only_when_wanted(league, bring):
    bring(SHEET)
    rows = [*edited(r1=None), "2025-03-19,Cat,Dev,11,1"]
    assert "missing from the file:\n  Cat beat Dev 11–9, 10 Mar 2025" in bring(rows)
    rows.append("2025-03-26,Cat,Dev,11,9")
    assert "1 new match " in bring(rows)
    assert league.match_count == 8
    bring(rows, "--void-missing")
    assert story(league) == afresh(rows)
    assert "missing" not in bring(rows)
    undo_last_import(league)
    assert league.match_count == 8


def test_the_only_row_of_a_later_import_can_go_missing(league, bring):
    bring(SHEET)
    bring([*SHEET, "2025-03-19,Cat,Dev,11,1"])
    assert "1 match imported before, and now missing" in bring(SHEET)


@pytest.mark.parametrize(
    "rows",
    [
        ["2025-04-10,Ana,Ben,11,7", "2025-04-10,Dev,Cat,11,9"],
        [SHEET[-1], "2025-04-10,Ana,Ben,11,7"],
        ["2025-03-10,Ana,Ben,11,2"],
    ],
    ids=["next month", "overlapping", "a late result"],
)
def test_another_file_changes_and_misses_nothing(league, bring, rows):
    bring(SHEET)
    assert "missing" not in bring(rows)
    assert sorted(story(league)) == sorted(afresh(SHEET + [r for r in rows if r not in SHEET]))


def test_an_undated_file_is_corrected_on_a_later_day(league, bring, clock):
    header = HEADER.removeprefix("Date,")
    bring([row[11:] for row in SHEET], header=header)
    clock.shift(dt.timedelta(days=7))
    rows = [row[11:] for row in edited(r3="2025-03-11,Eli,Ana,3,11")]
    bring(rows, header=header)
    assert (league.match_count, story(league)[3]) == (6, (day(0), "Ana beat Eli 11–3", ""))
    assert_settled(bring, rows, header=header)


def test_a_match_changed_in_the_app_too(league, actor, bring):
    bring(SHEET)
    _, second, _, fourth, fifth, _ = league.matches.oldest_first()
    correct_match(league, actor, second.pk, 1, result("Cat", "Dev", scores=[11, 2]))
    correct_match(league, actor, fourth.pk, 1, result("Ana", "Eli", scores=[11, 3], on=-9))
    set_void(league, actor, [fifth.pk], True)
    assert_settled(bring, SHEET)
    assert_settled(bring, edited(r1="2025-03-10,Cat,Dev,11,2"))
    rows = edited(r3="2025-03-11,Eli,Ana,11,4", r4="2025-03-12,Ben,Cat,11,6")
    with pytest.raises(CommandError, match=r"(?s)Row 5 .* in the app too.*Row 6 .* voided"):
        bring(rows)
    bring(rows, "--changed=correct", f"--changed-match={fourth.pk}=keep")
    told = [told for _, told, _ in story(league)]
    assert (told[0], told[4], len(told)) == ("Ana beat Eli 11–3", "Ben beat Cat 11–6", 6)
    assert_settled(bring, rows)


def test_details_are_merged_with_what_the_app_changed(league, actor, bring):
    header = HEADER + ",Notes,Weight"
    rows = [f"{row},,1" for row in SHEET]
    bring(rows, header=header)
    _, second, _, fourth, fifth, _ = league.matches.oldest_first()
    correct_match(league, actor, second.pk, 1, result("Cat", "Dev", scores=[11, 9], note="Close"))
    correct_match(league, actor, fourth.pk, 1, result("Eli", "Ana", scores=[11, 0], on=1))
    rows = edited(
        rows, r1="2025-03-10,Cat,Dev,11,2,,1", r3=f"{SHEET[3]},Final,1", r4=f"{SHEET[4]},,2"
    )
    bring(rows, header=header)
    assert story(league)[1][1:] == ("Cat beat Dev 11–2", "Close")
    assert story(league)[3][1:] == ("Eli beat Ana 11–0", "Final")
    assert league.matches.get(weight=2) == fifth
    assert_settled(bring, rows, header=header)
    with pytest.raises(CommandError, match="in the app too"):
        bring(edited(rows, r1="2025-03-10,Cat,Dev,11,2,Easy,1"), header=header)


def test_renamed_and_merged_players_are_no_change_in_the_app(league, actor, bring):
    bring(SHEET)
    edit_player(league, actor, player(league, "Ana").pk, name="Ana Silva")
    merge_players(league, actor, player(league, "Eli").pk, player(league, "Cat").pk)
    bring(edited(r3="2025-03-11,Eli,Ana,11,4"))
    assert (league.match_count, story(league)[3][1]) == (6, "Cat beat Ana Silva 11–4")


def test_a_correction_never_brings_an_erased_name_back(league, actor, olga, bring):
    header = HEADER + ",Notes"
    bring([f"{row}," for row in SHEET], header=header, name="EliSmith_games.csv")
    assert "file: EliSmith_games.csv" in olga.open(league.url("audit")).text
    anonymise_player(league, actor, player(league, "Eli").pk)
    rows = edited(
        [f"{row}," for row in SHEET],
        r1="2025-03-10,Cat,Eli,11,9,",
        r3="2025-03-11,Eli,Ana,11,4,Eli was ill",
    )
    bring(rows, header=header)
    assert story(league)[1][1] == "Cat beat Former player 1 11–9"
    assert story(league)[3][1:] == ("Former player 1 beat Ana 11–4", "Former player 1 was ill")
    assert "Eli" not in olga.open(league.url("audit")).text
    assert_settled(bring, rows, header=header)


def test_a_match_logged_without_a_score_takes_the_rows(league, bring):
    match = play(league, "Cat", "Dev", note="At the table")
    bring(SHEET)
    assert (league.match_count, story(league)[1][1:]) == (6, ("Cat beat Dev 11–9", "At the table"))
    assert_settled(bring, SHEET)
    undo_last_import(league)
    assert (league.matches.get(), story(league)[0][1]) == (match, "Cat beat Dev")


def test_monthly_files_do_not_miss_each_others_matches_logged_by_hand(league, bring):
    for on in 0, 30, 31:
        play(league, "Ana", "Ben", scores=[11, 7], on=on)
    bring(SHEET[:1])
    assert "missing" not in bring([f"{day(on)},Ana,Ben,11,7" for on in (30, 31)])
    bring([f"{day(30)},Ana,Ben,11,2", f"{day(31)},Ana,Ben,11,7"])
    assert [told[-1] for _, told, _ in story(league)] == ["7", "2", "7"]


def test_a_respelling_that_would_split_a_player_leads_to_a_merge(league, olga, bring):
    bring(SHEET)
    play(league, "Ana", "Dev", on=20)
    upload(olga, league, PLAIN["respelt"]).press("Import the changes").press("Merge them")
    assert (league.match_count, "Anna" in ratings(league)) == (7, False)
    assert_settled(bring, PLAIN["respelt"])


def test_undoing_spares_what_was_changed_again(league, actor, bring):
    bring(SHEET)
    bring(edited(r1="2025-03-10,Cat,Dev,9,11", r4="2025-03-12,Ben,Cat,5,11"))
    second = league.matches.oldest_first()[1]
    correct_match(league, actor, second.pk, 2, result("Dev", "Cat", scores=[11, 0]))
    undo_last_import(league)
    assert story(league) == afresh(edited(r1="2025-03-10,Dev,Cat,11,0"))


def drop_details_from_sources(league):
    """As version 0.1.0 stored them."""
    with changing(league, COMMAND):
        for match in league.matches.all():
            league.matches.filter(pk=match.pk).update(source=match.source[:RESULT_LENGTH])


@pytest.mark.parametrize("is_from_first_version", [False, True])
def test_a_new_time_zone_makes_no_row_new(league, actor, is_from_first_version):
    def import_evenings(*scores):
        league.refresh_from_db()
        parsed = ParseResult(ImportChoices(), target_of(league))
        for number, score in enumerate(scores):
            instant = dt.datetime(2025, 3, 10 + number, 20, tzinfo=dt.UTC)
            local = instant.astimezone(league.zone)
            played = result("Ana", "Ben", scores=[11, score], time=local.time())
            played = played._replace(date=local.date())
            parsed.matches.append(ParsedMatch(number, played, str(local.date()), instant=instant))
        return import_file(league, actor, parsed)

    import_evenings(7, 7, 7)
    if is_from_first_version:
        drop_details_from_sources(league)
    change_settings(league, actor, time_zone="Asia/Tokyo")
    assert import_evenings(7, 7, 7).is_empty
    import_evenings(7, 2, 7, 7)
    assert [(date.day, told[-1]) for date, told, _ in story(league)] == [
        (10, "7"),
        (11, "2"),
        (12, "7"),
        (14, "7"),
    ]
    assert import_evenings(7, 2, 7, 7).is_empty


def upload(browser, league, rows):
    file = SimpleUploadedFile("ladder.csv", text_of(rows).encode())
    return browser.open(league.url("import")).press("Preview", {"Choose a file": file})


def test_in_the_browser(league, olga, viewer, bring):
    bring(SHEET)
    rows = edited(r0=None, r3="2025-03-11,Eli,Ana,3,11", r5="2025-03-19,Dev,Eli,11,8")
    asked = upload(olga, league, rows)
    assert "Row 6 may be a correction or another match." in asked.text
    assert "Before: Eli beat Ana 11–3, 11 Mar 2025 After: Ana beat Eli 11–3" in asked.text
    assert "1 match missing from the file" in asked.text
    assert "Import the changes" not in asked.text
    answers = {
        "The file is right: Dev beat Eli 11–8, 19 Mar 2025": True,
        "Void Ana beat Ben 11–7, 10 Mar 2025": True,
    }
    done = asked.press("Continue", answers).press("Import the changes")
    assert "Corrected 2 matches. Voided 1 match." in done.text
    assert story(league) == afresh(rows)

    public = viewer.open(league.url("corrections")).text
    assert "Before: Eli beat Ana 11–3" in public
    assert "ladder.csv" not in public
    history = olga.open(league.url("match", league.matches.get(date=day(9)).pk)).follow("History")
    assert "Match corrected Before: Dev beat Eli 11–8, 12 Mar 2025" in history.text
    history.follow("Undo", within='li:-soup-contains("Match corrected")').press("Undo it")
    assert story(league)[-1][0] == day(2)


def test_every_doubt_can_be_answered_at_once(league, olga, bring):
    bring(SHEET[:2])
    rows = ["2025-03-10,Ana,Ben,11,1", "2025-03-10,Cat,Dev,11,1"]
    asked = upload(olga, league, rows)
    assert "2 changed rows to check" in asked.text
    asked.press("Continue", {"Answer the rest at once": "correct"}).press("Import the changes")
    assert story(league) == afresh(rows)


def test_confirming_carries_out_only_what_was_previewed(league, olga, bring):
    preview = upload(olga, league, SHEET)
    play(league, "Cat", "Dev")
    again = preview.press("Import 6 matches")
    assert "The league changed while you had this open" in again.text
    assert league.matches.count() == 1
    play(league, "Cat", "Dev", on=20)
    again.press("Import the changes")
    assert league.matches.count() == 7


def test_a_file_is_read_once(league, olga, bring, monkeypatch, django_assert_max_num_queries):
    bring(SHEET)
    readings = []
    read = files.read
    monkeypatch.setattr(files, "read", lambda *given: readings.append(given) or read(*given))
    preview = upload(olga, league, edited(r1=None))
    with django_assert_max_num_queries(14):
        preview.reload()
    preview.form("Update the preview").fill({"void_match": True}).press().press(
        "Import the changes"
    )
    assert (len(readings), league.matches.counting().count()) == (1, 5)


NAMES = ["Ana", "Ben", "Cat", "Dev", "Eli", "Fay"]


def random_row(chance, on):
    return [day(on), *chance.sample(NAMES, 2), *chance.sample([11, chance.randrange(10)], 2)]


def change_one_thing(chance, row):
    match chance.choice(["date", "name", "winner", "score"]):
        case "date":
            row[0] += dt.timedelta(days=chance.choice([-30, -1, 1, 2]))
        case "name":
            row[chance.choice([1, 2])] = chance.choice([name for name in NAMES if name not in row])
        case "winner":
            row[3:] = row[4], row[3]
        case "score":
            row[3:] = [score + 2 for score in row[3:]]


def edit_at_random(chance, sheet):
    """Returns the rows, each with the index that it had before, if any."""
    rows = [(index, list(row)) for index, row in enumerate(sheet)]
    for _, row in chance.sample(rows, chance.randrange(4)):
        for _ in range(chance.choice([1, 1, 2])):
            change_one_thing(chance, row)
    for _ in range(chance.randrange(2)):
        del rows[chance.randrange(len(rows))]
    for _ in range(chance.randrange(3)):
        at = chance.randrange(len(rows))
        rows.insert(at + 1, (None, random_row(chance, 0)))
        rows[at + 1][1][0] = rows[at][1][0]
    return rows + [(None, random_row(chance, 9)) for _ in range(chance.randrange(3))]


def lines(rows):
    return [",".join(map(str, row)) for row in rows]


@pytest.mark.parametrize("seed", range(20))
def test_a_league_follows_random_edits_to_its_sheet(league, seed):
    chance = random.Random(seed)
    sheet = [random_row(chance, index // 4) for index in range(20)]
    import_file(league, COMMAND, parsed_for(league, lines(sheet)))
    before = story(league)
    ids = list(league.matches.oldest_first().values_list("id", flat=True))
    origins, rows = zip(*edit_at_random(chance, sheet), strict=True)
    final = lines(rows)

    answers = {}
    for changed in plan_for(league, parsed_for(league, final)).unanswered:
        origin = origins[changed.row - 2]
        is_its_row = origin is not None and ids[origin] == changed.match.pk
        answers[changed.match.pk] = "correct" if is_its_row else "add"
    parsed = parsed_for(league, final, changed_matches=answers, void_missing=True)
    promised = projected_outcome(plan_for(league, parsed)).table.rows
    plan = import_file(league, COMMAND, parsed)

    assert story(league) == afresh(final)
    assert ratings(league) == {row.name: round(row.rating, 4) for row in promised}
    assert plan_for(league, parsed_for(league, final, void_missing=True)).is_empty
    # Voiding would hide a missed pair. One that differs in a single way must never be missed.
    for voided in plan.voided:
        index = ids.index(voided)
        if index in origins:
            old, new = sheet[index], rows[origins.index(index)]
            assert (
                sum([old[0] != new[0], old[1] != new[1], old[2] != new[2], old[3:] != new[3:]]) > 1
            )
    if not plan.is_empty:
        undo_last_import(league)
        assert story(league) == before
