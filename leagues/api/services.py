"""Create and revoke tokens, and note their use."""

import secrets
from contextlib import suppress
from typing import NamedTuple

from django.utils import timezone

from leagues.core.change import Actor, changing
from leagues.core.errors import Refusal
from leagues.core.events import Event
from leagues.core.names import check_name_length, name_key, tidy
from leagues.models import League, Token
from leagues.models.link import hashed
from ratings.database import Busy, waiting_at_most

MAX_TOKENS = 50
PREFIX = "elo_"  # by which people, and scanners for leaked secrets, can tell one


class NewToken(NamedTuple):
    token: Token
    code: str  # which is never known again


def create_token(league: League, actor: Actor, name: str, scope: str) -> NewToken:
    with changing(league, actor, even_archived=True) as change:
        name = tidy(name)
        check_name_length(name, "name")
        in_use = change.league.tokens.filter(is_revoked=False)
        if len(in_use) >= MAX_TOKENS:
            message = f"A league has at most {MAX_TOKENS} tokens. Revoke one first."
            raise Refusal(message, code="too_many_tokens")
        if any(name_key(token.name) == name_key(name) for token in in_use):
            message = "There is a token of that name. If you did not keep it, revoke it first."
            raise Refusal(message, "name", code="name_taken")
        code = PREFIX + secrets.token_hex(20)
        token = change.league.tokens.create(name=name, scope=scope, code_hash=hashed(code))
        change.emit(Event.TOKEN_CREATED, after={"name": name, "scope": scope})
        return NewToken(token, code)


def revoke_token(league: League, actor: Actor, token: Token) -> None:
    with changing(league, actor, even_archived=True) as change:
        if change.league.tokens.filter(pk=token.pk, is_revoked=False).update(is_revoked=True):
            change.emit(Event.TOKEN_REVOKED, after={"name": token.name})


def note_use(token: Token) -> None:
    with suppress(Busy), waiting_at_most(0):
        Token.objects.filter(pk=token.pk).update(used_at=timezone.now())
