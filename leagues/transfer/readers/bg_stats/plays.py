"""Turn the plays between named players into matches."""

from collections import Counter
from collections.abc import Iterator
from operator import attrgetter
from typing import NamedTuple

from pydantic import ValidationError

from leagues.core.endings import Ending
from leagues.core.names import MAX_NAME, name_key
from leagues.core.results import Result, Side, contradicts
from leagues.transfer.readers.bg_stats import outcome
from leagues.transfer.readers.bg_stats.layout import Collection, Game, Play, Player
from leagues.transfer.readers.errors import BadRow, LeftOut
from leagues.transfer.readers.json_stream import JsonDocument
from leagues.transfer.readers.limits import MAX_GAMES, check_file_size
from leagues.transfer.readers.match_list import MatchList, ParsedMatch
from leagues.transfer.readers.namesakes import Person, distinct_names
from leagues.transfer.readers.packed_sort import packed_sorted
from leagues.transfer.readers.parse_result import ParseResult
from ratings.api.schemas import first_fault

IGNORED = "plays ignored for statistics"
NO_WINNER = "plays with no winner"


class TimedMatch(NamedTuple):
    played_and_entered: tuple[str, str]
    match: ParsedMatch


def read(parsed: ParseResult, document: JsonDocument) -> None:
    parsed.kind = "BG Stats export"
    parsed.unit = "play"
    check_file_size(document.text.size)
    reader = PlayReader(parsed, Collection.model_validate(document.members))
    in_order = packed_sorted(reader.matches(document), key=attrgetter("played_and_entered"))
    parsed.matches = MatchList(timed.match for timed in in_order)
    _keep_to_the_limit_on_games(parsed)


class PlayReader:
    def __init__(self, parsed: ParseResult, collection: Collection) -> None:
        self.parsed = parsed
        self.games = {game.id: game for game in collection.games}
        self.anonymous_ids = {player.id for player in collection.players if player.is_anonymous}
        self.names = _names_by_id(parsed, collection.players)

    def matches(self, document: JsonDocument) -> Iterator[TimedMatch]:
        for number, data in enumerate(document.items("plays"), start=1):
            try:
                play = Play.model_validate(data)
                match = self._match(number, play)
            except ValidationError as error:
                self.parsed.set_aside(number, BadRow(first_fault(error.errors())))
            except (BadRow, LeftOut) as reason:
                self.parsed.set_aside(number, reason)
            else:
                yield TimedMatch((play.play_date.isoformat(), play.entry_date or ""), match)

    def _match(self, number: int, play: Play) -> ParsedMatch:
        game = self.games.get(play.game_ref_id)
        if game is None:
            raise BadRow("The play’s game is not in the file.")
        self._check_players(play)
        teams = outcome.teams_of(play)
        if _is_won_or_lost_together(game, teams):
            result = self._co_operative_result(number, play, game)
        else:
            result = self._contest_result(number, play, game, teams)
        result = result._replace(game=game.name[:MAX_NAME].strip() or None)
        return ParsedMatch(number, result, str(result.date), game.lowest_wins)

    def _co_operative_result(self, number: int, play: Play, game: Game) -> Result:
        if play.ignored and self.parsed.may_leave_out(number):
            raise LeftOut(IGNORED)
        side = Side(self._names(play.player_scores), 1, outcome.shared_score(play, game))
        ending = Ending.ALL_WON if outcome.has_won(play.player_scores) else Ending.ALL_LOST
        return Result(play.play_date.date(), (side,), ending=ending)

    def _contest_result(
        self, number: int, play: Play, game: Game, teams: list[outcome.Team]
    ) -> Result:
        doubt = _why_doubtful(play, game, teams)
        if doubt:
            self._leave_out_unless_kept(number, doubt, teams, game)
        places, scores = outcome.places_and_scores(teams, game)
        sides = []
        for team, place, score in zip(teams, places, scores, strict=True):
            sides.append(Side(self._names(team), place, score))
        result = Result(play.play_date.date(), tuple(sides))
        # The places may contradict the scores, as when the winner was set by hand.
        return result._replace(overrules_scores=contradicts(result, game.lowest_wins))

    def _names(self, team: outcome.Team) -> tuple[str, ...]:
        return tuple(self.names[seat.player_ref_id] for seat in team)

    def _check_players(self, play: Play) -> None:
        if len(play.player_scores) < 2:
            raise LeftOut("solo plays")
        for seat in play.player_scores:
            if seat.player_ref_id in self.anonymous_ids:
                raise LeftOut("plays with an anonymous player")
            if seat.player_ref_id not in self.names:
                raise BadRow("A player has no name in the file.")

    def _leave_out_unless_kept(
        self, number: int, reason: str, teams: list[outcome.Team], game: Game
    ) -> None:
        """It can be brought back if there is any result to bring."""
        try:
            places, scores = outcome.places_and_scores(teams, game)
        except BadRow:
            raise LeftOut(reason) from None
        has_winner = any(map(outcome.has_won, teams))
        if not has_winner and len(set(places)) == 1 and None in scores:
            raise LeftOut(reason)
        if self.parsed.may_leave_out(number):
            raise LeftOut(reason)


def _is_won_or_lost_together(game: Game, teams: list[outcome.Team]) -> bool:
    if len(teams) == 1:
        return True
    return game.cooperative and len(set(map(outcome.has_won, teams))) == 1


def _why_doubtful(play: Play, game: Game, teams: list[outcome.Team]) -> str:
    """Why it seems to be no finished contest. Empty if it does seem one."""
    if play.ignored:
        return IGNORED
    if game.cooperative:
        return "co-operative plays that only some won"
    winner_count = sum(map(outcome.has_won, teams))
    if winner_count == 0:
        return NO_WINNER
    if winner_count == len(teams) > 2:  # more likely a game's co-operative mode than a tie
        return "plays that everyone won"
    return ""


def _names_by_id(parsed: ParseResult, players: list[Player]) -> dict[int, str]:
    ids = []
    people = []
    for player in players:
        if player.name and not player.is_anonymous:
            ids.append(player.id)
            people.append(Person(player.name, str(player.id), player.uuid[:4].upper()))
    return dict(zip(ids, distinct_names(parsed, people), strict=True))


def _keep_to_the_limit_on_games(parsed: ParseResult) -> None:
    """The most played get boards. Plays of the rest count on the overall board alone."""
    plays_by_new_game: Counter[str] = Counter()
    for match in parsed.matches:
        key = _game_key(match)
        if key and key not in parsed.target.games:
            plays_by_new_game[key] += match.result.is_rated  # a board has ratings to show
    room = max(MAX_GAMES - len(parsed.target.games), 0)
    without_board = {key for key, _ in plays_by_new_game.most_common()[room:]}
    if not without_board:
        return
    matches = MatchList()
    for match in parsed.matches:
        if _game_key(match) in without_board:
            match = _without_game(match, parsed.target.lowest_wins)
        matches.append(match)
    parsed.matches = matches
    parsed.notes.append(
        f"A league holds at most {MAX_GAMES} games. Plays of the least played "
        f"({len(without_board):,}) are imported with no game and no scores."
    )


def _game_key(match: ParsedMatch) -> str:
    return name_key(str(match.result.game or ""))


def _without_game(match: ParsedMatch, lowest_wins: bool) -> ParsedMatch:
    """Its scores go too, since it was the game that said which score wins."""
    sides = tuple(side._replace(score=None) for side in match.result.sides)
    result = match.result._replace(game=None, sides=sides, overrules_scores=False)
    return match._replace(result=result, lowest_wins=lowest_wins)
