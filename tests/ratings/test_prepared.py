"""A prepared query gives what the ORM would."""

import datetime as dt

from django.db.models import F
from django.forms.models import model_to_dict

from leagues.models import AuditEntry, Match, Player
from ratings.prepared import prepared
from tests.helpers import play, player


def entries(league_id, since):
    recent = AuditEntry.objects.filter(league=league_id, at__gte=since).order_by("id")
    return recent.annotate(is_listed=F("league__listed"))


def test_models_have_their_fields_and_annotations(league):
    play(league, "Ana", "Ben")
    play(league, "Ana", "Cat")
    run = prepared(entries)
    for entry in league.audit.all():
        for since in entry.at, entry.at.astimezone(dt.timezone(dt.timedelta(hours=9))):
            found, expected = run(league.pk, since), entries(league.pk, since)
            assert entry in found
            assert list(map(model_to_dict, found)) == list(map(model_to_dict, expected))
            assert found[0].is_listed is False


def test_a_list_may_have_any_length(league):
    first, second = play(league, "Ana", "Ben"), play(league, "Ana", "Cat", on=1)
    run = prepared(lambda ids: Match.objects.filter(pk__in=ids).order_by("id").values_list("date"))
    assert run([second.pk]) == [(second.date,)]
    assert run({first.pk, second.pk, 0}) == [(first.date,), (second.date,)]
    assert run([]) == []


def test_text_stays_text(league):
    name = "100%s' OR 1=1"
    play(league, name, "Ben")
    run = prepared(lambda typed: Player.objects.filter(name=typed, name__contains="%s"))
    assert run(name) == [player(league, name)]
    assert run("Ben") == []


def test_related_models_come_in_the_same_query(league, django_assert_num_queries):
    play(league, "Ana", "Ben")
    run = prepared(lambda: Match.objects.select_related("league", "game").annotate(own=F("id")))
    with django_assert_num_queries(1):
        [match] = run()
        assert (match.league.name, match.game, match.own) == ("Tuesday Club", None, match.pk)
