"""Events in words. An event with no entry in `TITLES` fails a test."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from leagues.competitions.formats import FORMATS
from leagues.competitions.rules.tiebreaks import TIEBREAKS
from leagues.core.events import Event
from leagues.core.sports import SPORTS
from leagues.core.trust import TRUST_NAMES
from leagues.core.wording import season_rule
from ratings.systems import SYSTEMS

TITLES = {
    Event.MATCH_LOGGED: "Match logged",
    Event.MATCH_CORRECTED: "Match corrected",
    Event.MATCH_VOIDED: "Match voided",
    Event.MATCH_RESTORED: "Match restored",
    Event.RESULT_SENT: "Result sent",
    Event.RESULT_AGREED: "Result confirmed by one side",
    Event.RESULT_CONFIRMED: "Result confirmed",
    Event.RESULT_UNCHALLENGED: "Result confirmed by silence",
    Event.RESULT_WITHDRAWN: "Result withdrawn",
    Event.RESULT_DISPUTED: "Result disputed",
    Event.RESULT_FLAGGED: "Result flagged",
    Event.RESULT_REFERRED: "Result passed to the organisers",
    Event.RESULT_ACCEPTED: "Result accepted",
    Event.RESULT_REJECTED: "Result rejected",
    Event.ENTRIES_VOIDED: "One sender’s entries voided",
    Event.ENTRIES_RESTORED: "One sender’s entries restored",
    Event.RESULTS_TURNED: "Results turned round",
    Event.IMPORT_DONE: "Matches imported",
    Event.IMPORT_UNDONE: "Import undone",
    Event.PLAYER_ADDED: "Player added",
    Event.PLAYER_CHANGED: "Player changed",
    Event.PLAYER_REMOVED: "Player removed",
    Event.PLAYER_ANONYMISED: "Player anonymised",
    Event.PLAYER_MERGED: "Players merged",
    Event.PLAYER_UNMERGED: "Merge undone",
    Event.SEASON_ADDED: "Seasons changed",
    Event.SEASON_CHANGED: "Seasons changed",
    Event.SEASON_REMOVED: "Seasons changed",
    Event.BOARD_ADDED: "Boards changed",
    Event.BOARD_CHANGED: "Boards changed",
    Event.BOARD_REMOVED: "Boards changed",
    Event.COMPETITION_CREATED: "Competition created",
    Event.COMPETITION_CHANGED: "Competition changed",
    Event.COMPETITION_STARTED: "Competition started",
    Event.COMPETITION_CUT_SHORT: "Competition ended early",
    Event.COMPETITION_RESUMED: "Competition resumed",
    Event.COMPETITION_DELETED: "Competition deleted",
    Event.ENTRANT_ADDED: "Entrant added",
    Event.ENTRANT_CHANGED: "Entrant changed",
    Event.ENTRANT_WITHDRAWN: "Entrant withdrawn",
    Event.ENTRANT_RETURNED: "Entrant returned",
    Event.ENTRANT_SUBSTITUTED: "Entrant substituted",
    Event.ROUND_PAIRED: "Round paired",
    Event.ROUND_TAKEN_BACK: "Round taken back",
    Event.PAIRING_SWAPPED: "Pairing swapped",
    Event.FIXTURE_LINKED: "Fixture played",
    Event.FIXTURE_UNLINKED: "Fixture reopened",
    Event.FIXTURE_POSTPONED: "Fixture postponed",
    Event.FIXTURE_RESUMED: "Fixture back on",
    Event.EVENING_STARTED: "Evening started",
    Event.EVENING_ENDED: "Evening ended",
    Event.PEOPLE_CAME: "People came",
    Event.PEOPLE_LEFT: "People left",
    Event.GAMES_PAIRED: "Games paired",
    Event.GAME_CALLED_OFF: "Game called off",
    Event.BRACKET_KEPT: "Bracket kept as played",
    Event.TIE_DECIDED: "Tie decided",
    Event.LEAGUE_CREATED: "League created",
    Event.LEAGUE_ARCHIVED: "Access changed",
    Event.LEAGUE_REOPENED: "Access changed",
    Event.SETTINGS_CHANGED: "Settings changed",
    Event.LOOK_CHANGED: "Settings changed",
    Event.MARGIN_KEPT: "Settings changed",
    Event.DEMO_FILLED: "Settings changed",
    Event.RATINGS_REBUILT: "Ratings rebuilt",
    Event.VISIBILITY_CHANGED: "Access changed",
    Event.ADDRESS_REPLACED: "Access changed",
    Event.SCOREKEEPER_LINK_CREATED: "Access changed",
    Event.SCOREKEEPER_LINK_REVOKED: "Access changed",
    Event.PLAYER_LINK_CREATED: "Access changed",
    Event.PLAYER_LINK_REVOKED: "Access changed",
    Event.TOKEN_CREATED: "Access changed",
    Event.TOKEN_REVOKED: "Access changed",
    Event.WEBHOOK_ADDED: "Webhooks changed",
    Event.WEBHOOK_CHANGED: "Webhooks changed",
    Event.WEBHOOK_REMOVED: "Webhooks changed",
    Event.EMBED_CREATED: "Access changed",
    Event.EMBED_REVOKED: "Access changed",
    Event.INVITATION_ISSUED: "Access changed",
    Event.INVITATION_CANCELLED: "Access changed",
    Event.ORGANISER_JOINED: "Access changed",
    Event.ORGANISER_REMOVED: "Access changed",
}

# Events that are told in set words, filled in from their values. The rest list their values.
SUMMARIES = {
    Event.BOARD_ADDED: "added: {name}",
    Event.BOARD_REMOVED: "removed: {name}",
    Event.MARGIN_KEPT: "score margin: kept",
    Event.DEMO_FILLED: "demo matches: {matches}",
    Event.ADDRESS_REPLACED: "address: replaced",
    Event.SCOREKEEPER_LINK_CREATED: "scorekeeper link: new",
    Event.SCOREKEEPER_LINK_REVOKED: "scorekeeper link: revoked",
    Event.PLAYER_LINK_CREATED: "own link: new",
    Event.PLAYER_LINK_REVOKED: "own link: revoked",
    Event.TOKEN_CREATED: "new {scope} token: {name}",
    Event.TOKEN_REVOKED: "token revoked: {name}",
    Event.WEBHOOK_ADDED: "added: {name}",
    Event.WEBHOOK_CHANGED: "changed: {name}",
    Event.WEBHOOK_REMOVED: "removed: {name}",
    Event.EMBED_CREATED: "embed code: new",
    Event.EMBED_REVOKED: "embed code: revoked",
    Event.INVITATION_ISSUED: "invitation: issued",
    Event.INVITATION_CANCELLED: "invitation: cancelled",
    Event.ORGANISER_JOINED: "organiser joined: {username}",
    Event.ORGANISER_REMOVED: "organiser removed: {username}",
}

# What stands between the entrants of a competition's event, if not "v".
BETWEEN_ENTRANTS = {
    Event.ENTRANT_SUBSTITUTED: " replaced by ",
    Event.PAIRING_SWAPPED: " with ",
    Event.TIE_DECIDED: ", then ",
    Event.PEOPLE_CAME: ", ",
    Event.PEOPLE_LEFT: ", ",
}

# A value's label is its name with spaces, but for these.
LABELS = {
    "by_rounds": "in rounds",
    "earlier_games": "games already rated",
    "entrant_count": "entrants",
    "fewest_matches": "matches needed to be ranked",
    "has_qr_on_tv": "QR code on the TV",
    "inactive_after": "days until inactive",
    "kept": "changed rows passed over",
    "is_guest": "guest",
    "is_rated": "rated",
    "match_points": "points a match",
    "renamed": "name changed",
    "shortens_names": "names shortened for viewers",
    "since": "counts from",
    "slug": "plain address",
    "tiebreaks": "tie-breaks",
    "top_shown": "viewers see",
    "trust": "a player’s or scorekeeper’s result",
}

# "undo" is kept only for undoing, and "sender" is shown as the line's subject.
NEVER_SHOWN = {"undo", "sender"}

# The values that explain a move in ratings, and so are shown to viewers.
PUBLIC = {"lowest_wins", "matches", "parameters", "season", "starting_rating", "system"}


def list_values(values: Mapping[str, Any], public: bool) -> list[str]:
    """Such as ["starting rating: 1600", "guest: yes"]."""
    phrases: list[str] = []
    for name, value in values.items():
        if name in PUBLIC or not public:
            phrases += _phrases_for(name, value)
    return phrases


def _phrases_for(name: str, value: Any) -> Iterable[str]:
    if name in NEVER_SHOWN:
        return []
    if name == "parameters":
        return _parameter_phrases(value)
    if name == "score_points":
        return _score_points_phrases(value)
    if name == "seeded":
        return [f"seeded {_with_spaces(value)}"]
    if name.endswith("_changed"):  # its values are personal
        return [f"{_with_spaces(name.removesuffix('_changed'))}: changed"]
    label = LABELS.get(name, _with_spaces(name))
    return [f"{label}: {_value_in_words(name, value)}"]


def _value_in_words(name: str, value: Any) -> str:
    match name:
        case "system":
            return SYSTEMS[value].name
        case "season":
            return f"{value['name']}, from {value['start']}; {season_rule(value['pull'])}"
        case "trust":
            return TRUST_NAMES[value].lower()
        case "top_shown":
            return _top_shown_in_words(value)
        case "sport":
            return _sport_in_words(value)
        case "format":
            return FORMATS[value].name
        case "tiebreaks":
            return _tiebreaks_in_words(value)
        case "points" | "walkover_points":
            return "–".join(map(_plain_value_in_words, value))
    return _plain_value_in_words(value)


def _top_shown_in_words(count: int) -> str:
    if not count:
        return "everyone"
    return f"the top {count}"


def _sport_in_words(key: str) -> str:
    if not key:
        return "the league’s"
    return SPORTS[key].name


def _tiebreaks_in_words(keys: Iterable[str]) -> str:
    names = [TIEBREAKS[key].name for key in keys]
    return ", then ".join(names) or "none"


def _score_points_phrases(rows: Iterable[Sequence[float]]) -> Iterator[str]:
    for won, lost, for_winner, for_loser in rows:
        yield f"{won}–{lost} earns {for_winner:g}–{for_loser:g}"


def _parameter_phrases(parameters: Mapping[str, Mapping[str, float]]) -> Iterator[str]:
    """Defaults too, so that comparing before with after leaves just what changed."""
    for key, system in SYSTEMS.items():
        for parameter in system.parameters:
            value = parameters.get(key, {}).get(parameter.name, parameter.default)
            yield f"{system.name} {_with_spaces(parameter.name)}: {value:g}"


def _with_spaces(name: str) -> str:
    return name.replace("_", " ")


def _plain_value_in_words(value: Any) -> str:
    if value is None or value == "":
        return "none"
    if value is True:
        return "yes"
    if value is False:
        return "no"
    if isinstance(value, float):
        return f"{value:g}"
    return str(value)
