"""What a change can report.

An event is one of these codes, with ids and values in `before` and `after`. It never holds a
sentence, since words are chosen when a page is drawn, nor a player's name, so that anonymising
reaches it. Codes are stored: never change one.
"""

from enum import StrEnum


class Event(StrEnum):
    # `before` and `after` hold the whole match.
    MATCH_LOGGED = "match.logged"
    MATCH_CORRECTED = "match.corrected"
    MATCH_VOIDED = "match.voided"
    MATCH_RESTORED = "match.restored"

    # These hold the whole match too, with its `review`. An objection may have the `reason` that a
    # player typed, or the result that they sent `instead`.
    RESULT_SENT = "result.sent"
    RESULT_AGREED = "result.agreed"
    RESULT_CONFIRMED = "result.confirmed"
    RESULT_UNCHALLENGED = "result.unchallenged"
    RESULT_WITHDRAWN = "result.withdrawn"
    RESULT_DISPUTED = "result.disputed"
    RESULT_FLAGGED = "result.flagged"
    RESULT_REFERRED = "result.referred"
    RESULT_ACCEPTED = "result.accepted"
    RESULT_REJECTED = "result.rejected"

    # `after["undo"]` holds what undoing will need. An import's `file` may name a player, so
    # anonymising removes any that does.
    RESULTS_TURNED = "results.turned"
    ENTRIES_VOIDED = "entries.voided"
    ENTRIES_RESTORED = "entries.restored"
    IMPORT_DONE = "import.done"
    IMPORT_UNDONE = "import.undone"

    PLAYER_ADDED = "player.added"
    PLAYER_CHANGED = "player.changed"
    PLAYER_REMOVED = "player.removed"
    PLAYER_ANONYMISED = "player.anonymised"
    PLAYER_MERGED = "player.merged"
    PLAYER_UNMERGED = "player.unmerged"

    SEASON_ADDED = "season.added"
    SEASON_CHANGED = "season.changed"
    SEASON_REMOVED = "season.removed"

    BOARD_ADDED = "board.added"
    BOARD_CHANGED = "board.changed"
    BOARD_REMOVED = "board.removed"

    # `after` holds the `competition` and its `name`, and any `entrants` as lists of players.
    COMPETITION_CREATED = "competition.created"
    COMPETITION_CHANGED = "competition.changed"
    COMPETITION_STARTED = "competition.started"
    COMPETITION_CUT_SHORT = "competition.cut_short"
    COMPETITION_RESUMED = "competition.resumed"
    COMPETITION_DELETED = "competition.deleted"
    ENTRANT_ADDED = "competition.entrant_added"
    ENTRANT_CHANGED = "competition.entrant_changed"
    ENTRANT_WITHDRAWN = "competition.entrant_withdrawn"
    ENTRANT_RETURNED = "competition.entrant_returned"
    ENTRANT_SUBSTITUTED = "competition.entrant_substituted"
    ROUND_PAIRED = "competition.round_paired"
    ROUND_TAKEN_BACK = "competition.round_taken_back"
    PAIRING_SWAPPED = "competition.pairing_swapped"
    FIXTURE_LINKED = "competition.fixture_linked"
    FIXTURE_UNLINKED = "competition.fixture_unlinked"
    FIXTURE_POSTPONED = "competition.fixture_postponed"
    FIXTURE_RESUMED = "competition.fixture_resumed"
    EVENING_STARTED = "competition.evening_started"
    EVENING_ENDED = "competition.evening_ended"
    PEOPLE_CAME = "competition.people_came"
    PEOPLE_LEFT = "competition.people_left"
    GAMES_PAIRED = "competition.games_paired"
    GAME_CALLED_OFF = "competition.game_called_off"
    BRACKET_KEPT = "competition.bracket_kept"
    TIE_DECIDED = "competition.tie_decided"

    LEAGUE_CREATED = "league.created"
    LEAGUE_ARCHIVED = "league.archived"
    LEAGUE_REOPENED = "league.reopened"
    SETTINGS_CHANGED = "settings.changed"
    LOOK_CHANGED = "look.changed"
    MARGIN_KEPT = "margin.kept"
    DEMO_FILLED = "demo.filled"
    RATINGS_REBUILT = "ratings.rebuilt"

    VISIBILITY_CHANGED = "visibility.changed"
    ADDRESS_REPLACED = "address.replaced"
    SCOREKEEPER_LINK_CREATED = "scorekeeper_link.created"
    SCOREKEEPER_LINK_REVOKED = "scorekeeper_link.revoked"
    PLAYER_LINK_CREATED = "player_link.created"
    PLAYER_LINK_REVOKED = "player_link.revoked"
    TOKEN_CREATED = "token.created"
    TOKEN_REVOKED = "token.revoked"
    WEBHOOK_ADDED = "webhook.added"
    WEBHOOK_CHANGED = "webhook.changed"
    WEBHOOK_REMOVED = "webhook.removed"
    EMBED_CREATED = "embed.created"
    EMBED_REVOKED = "embed.revoked"
    INVITATION_ISSUED = "invitation.issued"
    INVITATION_CANCELLED = "invitation.cancelled"
    ORGANISER_JOINED = "organiser.joined"
    ORGANISER_REMOVED = "organiser.removed"


REVIEW_EVENTS = tuple(event for event in Event if event.startswith("result."))
MATCH_EVENTS = (*(event for event in Event if event.startswith("match.")), *REVIEW_EVENTS)
ENTRY_EVENTS = (Event.MATCH_LOGGED, Event.RESULT_SENT)  # a match's first
COMPETITION_EVENTS = tuple(event for event in Event if event.startswith("competition."))
SWEEP_EVENTS = (Event.ENTRIES_VOIDED, Event.ENTRIES_RESTORED)
MERGE_EVENTS = (Event.PLAYER_MERGED, Event.PLAYER_UNMERGED)
