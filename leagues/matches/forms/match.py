"""Read a match form into a result, for a new match or a correction."""

from django import forms

from leagues.core.endings import UNFINISHED, Ending, split_ending
from leagues.core.errors import Refusal
from leagues.core.forms import as_validation_error
from leagues.core.names import tidy
from leagues.core.results import Result, Sets, Side, check_sides, contradicts, read_sets
from leagues.core.wording import plural
from leagues.matches.forms import sets
from leagues.matches.forms.doubts import (
    RETIREMENT_HINT,
    doubt_about,
    doubt_about_game,
    fingerprint_of_score,
)
from leagues.matches.forms.fields import MatchFields
from leagues.matches.forms.outcome import (
    TypedOutcome,
    co_operative_ending,
    read_places,
)
from leagues.matches.services.checking import check_result, lowest_wins_in
from leagues.models import Match


class MatchForm(MatchFields):
    match: Match | None = None  # the one being corrected
    result: Result  # once the form is valid
    doubted = ""  # the fingerprint of the score that the form is asking about
    _typed_ending: Ending | None = None

    def clean_sets(self) -> Sets:
        score, self._typed_ending = split_ending(self.cleaned_data["sets"])
        try:
            return read_sets(sets.with_dashes(score))
        except Refusal as refusal:
            if self.sport.has_sets:
                message = f"Write it like {self.sport.typed_example}, first side first."
                raise forms.ValidationError(message, code=refusal.code) from refusal
            raise as_validation_error(refusal) from refusal

    def clean(self) -> None:
        super().clean()
        if self.errors:
            return
        try:
            check_sides(list(self.players_by_row.values()), self.is_co_operative)
            as_typed = self.result = self._read_result()
            if self.result.ending == Ending.WALKOVER:
                self.result = self.result.without_scores()
            else:
                self._settle_places()
                as_typed = self.result
            self._check_result()
        except Refusal as refusal:
            self.refuse(self._in_the_sports_words(refusal))
        else:
            self._ask_if_unlikely(as_typed)

    def _in_the_sports_words(self, refusal: Refusal) -> Refusal:
        if refusal.code != "result_contradicts_sets" or not self.sport.has_sets:
            return refusal
        message = str(refusal).replace("sets", plural(self.sport.set_word.lower()))
        return Refusal(f"{message} {RETIREMENT_HINT}", refusal.field, code=refusal.code)

    def cleaned_weight(self) -> float:
        return self.cleaned_data.get("weight") or 1.0

    def cleaned_home_side(self) -> int | None:
        home_row = self.cleaned_data.get("home")
        if home_row not in self.used_rows:
            return None
        return self.used_rows.index(home_row)

    def cleaned_ending(self) -> Ending:
        if self.is_co_operative:
            return co_operative_ending(self.cleaned_data.get("winner", ""))
        chosen = Ending(self.cleaned_data.get("ending") or Ending.PLAYED)
        if self._typed_ending and chosen not in (Ending.PLAYED, self._typed_ending):
            raise Refusal(
                "The typed score ends in another way than the one that is ticked.",
                "sets",
                code="two_endings",
            )
        return self._typed_ending or chosen

    @property
    def _lowest_wins(self) -> bool:
        return lowest_wins_in(self.league, self.boards, self.cleaned_data.get("game"))

    def _read_result(self) -> Result:
        data = self.cleaned_data
        ending = self.cleaned_ending()
        scores = self._with_the_rest_of_the_total(self.cleaned_scores(), ending)
        won, rest = sets.apart_from_total(
            data.get("sets", ()), self.sport, ending not in UNFINISHED
        )
        if won and scores in ([None, None], list(won)):
            scores = list(won)
            data = data | {"sets": rest}
        typed = TypedOutcome(
            is_free_for_all=self.is_free_for_all,
            winner=data["winner"],
            places=self.cleaned_places(),
            scores=scores,
            sets=sets.cleaned_sets(data, self.sport),
            ending=ending,
        )
        places = read_places(typed, self._lowest_wins, self.sport)
        sides = []
        for index, players in enumerate(self.players_by_row.values()):
            sides.append(Side(players, places[index], typed.scores[index]))
        return Result(
            date=data["date"],
            sides=tuple(sides),
            weight=self.cleaned_weight(),
            home=self.cleaned_home_side(),
            sets=typed.sets,
            note=tidy(data["note"]),
            time=data["time"],
            game=data.get("game"),
            ending=typed.ending,
        )

    def _with_the_rest_of_the_total(
        self, scores: list[float | None], ending: Ending
    ) -> list[float | None]:
        """In a match that is played to a total, one score is enough."""
        given = [score for score in scores if score is not None]
        if len(scores) != 2 or len(given) != 1 or ending in UNFINISHED:
            return scores
        if not self.sport.total or not 0 <= given[0] <= self.sport.total:
            return scores
        return [self.sport.total - given[0] if score is None else score for score in scores]

    def _settle_places(self) -> None:
        """Only some sports allow places that go against the scores."""
        if self.sport.has_many_players:
            self._overrule_scores()

    def _overrule_scores(self) -> None:
        lowest_wins = lowest_wins_in(self.league, self.boards, self.result.game)
        if contradicts(self.result, lowest_wins):
            self.result = self.result._replace(overrules_scores=True)

    def _check_result(self) -> None:
        check_result(self.league, self.boards, self.result)

    def _ask_if_unlikely(self, as_typed: Result) -> None:
        fingerprint = fingerprint_of_score(as_typed)
        doubt = doubt_about(as_typed, self.sport, self._lowest_wins)
        doubt = doubt or doubt_about_game(as_typed, self.league, self.boards)
        if doubt and self.cleaned_data["confirmed"] != fingerprint:
            self.doubted = fingerprint
            self.add_error(None, forms.ValidationError(f"Is that right? {doubt}", code="unlikely"))
