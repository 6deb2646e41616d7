"""What a change can report."""

from leagues.models import Action

MATCH_ACTIONS = Action.MATCH_LOGGED, Action.MATCH_EDITED, Action.MATCH_VOIDED, Action.MATCH_RESTORED
