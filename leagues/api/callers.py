"""Whose token a request carries, and whether it may go on."""

import datetime as dt
from dataclasses import dataclass
from functools import cached_property, partial

from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone
from ninja.security import HttpBearer

from leagues.api import limits
from leagues.api.errors import ApiError
from leagues.api.services import note_use
from leagues.core.change import Actor
from leagues.models import Board, League, Token, Via
from leagues.models.link import hashed

USE_NOTED_EVERY = dt.timedelta(minutes=1)


@dataclass
class Caller:
    token: Token

    @property
    def league(self) -> League:
        return self.token.league

    @property
    def actor(self) -> Actor:
        return Actor(None, Via.TOKEN, token_id=self.token.pk)

    def own_key(self, key: str) -> str:
        """An idempotency key as it is stored, so that two tokens' cannot clash."""
        return hashed(f"{self.token.pk} {key}") if key else ""

    @cached_property
    def boards(self) -> list[Board]:
        return list(self.league.boards.all())


class CallersRequest(HttpRequest):
    """For annotating views."""

    auth: Caller


class BearerToken(HttpBearer):
    def authenticate(self, request: HttpRequest, code: str) -> Caller | None:
        """Ninja calls this before it reads the body."""
        tokens = Token.objects.filter(code_hash=hashed(code.strip()), is_revoked=False)
        token = tokens.select_related("league").first()
        if token is None:
            return None
        if wait := limits.seconds_to_wait(token):
            message = f"A token makes at most {limits.REQUESTS_A_MINUTE:,} requests a minute."
            raise ApiError(429, "rate_limited", message, retry_after=wait)
        if token.used_at is None or timezone.now() - token.used_at > USE_NOTED_EVERY:
            transaction.on_commit(partial(note_use, token))  # since a GET itself cannot write

        if request.method not in ("GET", "HEAD") and not token.can_write:
            raise ApiError(403, "token_reads_only", "This token can only read.")
        if int(request.headers.get("Content-Length") or 0) > limits.MAX_BODY:
            raise ApiError(413, "too_large", limits.TOO_LARGE)
        token.league.is_for_public = not token.can_write
        return Caller(token)
