from django.apps import apps

from leagues.queries import log
from leagues.queries.table import table
from leagues.services.identity import merge
from leagues.services.players import edit_player
from tests.helpers import play, player, ratings, singles, text


def pair(league, duplicate, kept):
    return {"duplicate": player(league, duplicate).pk, "kept": player(league, kept).pk}


def statuses(league):
    return {row.name: row.status or row.rank for row in table(league, log.overall(league)).rows}


def test_a_merge_is_suggested_previewed_made_and_undone(league, signed_in):
    play(league, "Ana", "Ben")
    play(league, "Anna", "Cat")
    play(league, "Benn", "Ben")
    before, url = ratings(league), league.url("merge")
    suggested = signed_in.get(url).context["suggestions"]
    assert [(a.name, b.name) for a, b in suggested] == [("Ana", "Anna")]
    assert "Ana 1516 → 1531" in text(signed_in.get(url, pair(league, "Anna", "Ana")))
    signed_in.post(url, pair(league, "Anna", "Ana"))
    assert (ratings(league)["Ana"], "Anna" in ratings(league)) == (1531.2637, False)
    undo = league.url("undo", league.audit.latest("id").pk)
    signed_in.post(undo)
    assert ratings(league) == before
    assert "undone already" in text(signed_in.post(undo))


def test_a_merged_name_leads_to_the_kept_player(league, signed_in, actor):
    merge(league, actor, *pair(league, "Cat", "Dev").values())
    merge(league, actor, *pair(league, "Dev", "Ana").values())
    signed_in.post(league.url("log"), singles("Cat", "Ben"))
    assert ratings(league) == {"Ana": 1516, "Ben": 1484}


def test_two_who_met_cannot_be_merged(league, signed_in):
    play(league, "Ana", "Ben", scores=[11, 7])
    page = text(signed_in.post(league.url("merge"), pair(league, "Ana", "Ben")))
    assert "Ana beat Ben 11–7 on 2025-03-10" in page
    assert len(ratings(league)) == 2


def test_anonymising_leaves_no_name_in_any_table(league, signed_in, admin_client, actor):
    play(league, "Zebedee One", "Ben")
    play(league, "Zebedee Two", "Cat")
    pk = player(league, "Zebedee One").pk
    merge(league, actor, *pair(league, "Zebedee Two", "Zebedee One").values())
    admin_client.post(f"/admin/leagues/player/{pk}/change/", {"name": "Zebedee Three"})
    assert "notes that mention them, old backups" in text(
        signed_in.get(league.url("anonymise", pk))
    )
    signed_in.post(league.url("anonymise", pk))
    everything = [list(model.objects.values()) for model in apps.get_models()]
    assert "zebedee" not in str(everything).lower()
    assert ratings(league)["Former player 1"] == 1531.2637


def test_guests_and_leavers_count_but_are_not_ranked(league, actor):
    play(league, "Ana", "Ben")
    play(league, "Cat", "Dev")
    edit_player(league, actor, player(league, "Ana").pk, is_guest=True)
    edit_player(league, actor, player(league, "Cat").pk, archived=True)
    assert statuses(league) == {"Ana": "guest", "Cat": "left", "Ben": 1, "Dev": 1}
    assert ratings(league)["Ben"] == 1484


def test_inactivity_is_measured_from_the_latest_match(league):
    play(league, "Ana", "Ben")
    play(league, "Cat", "Dev", on=180)
    assert statuses(league)["Ana"] == 1
    play(league, "Cat", "Dev", on=181)
    assert (statuses(league)["Ana"], ratings(league)["Ana"]) == ("inactive", 1516)


def test_a_player_can_take_the_name_of_their_own_duplicate(league, signed_in, actor):
    play(league, "Ana Silva", "Ben")
    merge(league, actor, *pair(league, "Ana Silva", "Ana").values())
    signed_in.post(league.url("edit_player", player(league, "Ana").pk), {"name": "Ana Silva"})
    assert ratings(league) == {"Ana Silva": 1516, "Ben": 1484}
