"""Who may do what. Every league view opens with `enter`."""

import secrets
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from typing import Any

from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.crypto import constant_time_compare

from leagues.core.change import ARCHIVED, Actor
from leagues.core.errors import Refusal
from leagues.core.params import whole_numbers
from leagues.models import Board, League, Via


class Role(IntEnum):
    STRANGER = 0
    VIEWER = 1
    SCOREKEEPER = 2
    ORGANISER = 3


@dataclass
class Visit:
    request: HttpRequest
    league: League
    role: Role

    @property
    def is_organiser(self) -> bool:
        return self.role == Role.ORGANISER

    @property
    def can_edit(self) -> bool:
        return self.is_organiser and not self.league.archived

    @property
    def can_log(self) -> bool:
        return self.role >= Role.SCOREKEEPER and not self.league.archived

    @property
    def actor(self) -> Actor:
        device = self.request.session.setdefault("device", secrets.token_hex(8))
        if self.is_organiser:
            return Actor(signed_in(self.request), Via.APP, device)
        return Actor(None, Via.SCOREKEEPER, device)

    @cached_property
    def boards(self) -> list[Board]:
        return list(self.league.boards.all())

    @cached_property
    def board(self) -> Board:
        """The board that `?board=` names, or else the overall one, which is the oldest."""
        wanted = self.request.GET.get("board")
        for board in self.boards:
            if not wanted or wanted == str(board.pk):
                return board
        raise Http404

    @property
    def me_cookie(self) -> str:
        return f"me-{self.league.pk}"

    @property
    def tonight_cookie(self) -> str:
        return f"tonight-{self.league.pk}"

    @property
    def me(self) -> int | None:
        """The player whom this device has pinned."""
        return next(iter(whole_numbers(self.request.COOKIES.get(self.me_cookie, ""))), None)

    @property
    def board_query(self) -> str:
        """Keeps a link on the board in view."""
        return "" if self.board.kind == Board.Kind.OVERALL else f"?board={self.board.pk}"

    @property
    def game(self) -> int | None:
        """The game whose board is in view, for which a match logged from here is meant."""
        if "board" in self.request.GET and self.board.kind == Board.Kind.GAME:
            return self.board.pk
        return None

    def render(self, template: str, context: dict[str, Any], status: int = 200) -> HttpResponse:
        league = self.league
        shared = {
            "visit": self,
            "league": league,
            "system": league.rating_system,
            "home": league.get_absolute_url(),
        }
        return render(self.request, template, shared | context, status=status)


def get_visit_or_403(request: HttpRequest, address: str, needs: Role = Role.VIEWER) -> Visit:
    league = get_object_or_404(League, Q(secret=address) | Q(slug=address))
    role = _role(request, league)
    # Once a league is unlisted, its plain address serves only the forms that its people have open.
    if role == Role.VIEWER and address not in (league.address, league.secret):
        raise Http404
    if role < needs:
        raise PermissionDenied
    return Visit(request, league, role)


def get_editable_visit_or_403(request: HttpRequest, address: str) -> Visit:
    """For an organiser's page that does nothing but change the league."""
    visit = get_visit_or_403(request, address, Role.ORGANISER)
    if visit.league.archived:
        raise Refusal(ARCHIVED)
    return visit


def signed_in(request: HttpRequest) -> User | None:
    return request.user if isinstance(request.user, User) else None


def require_owner(request: HttpRequest) -> None:
    if not request.user.is_superuser:
        raise PermissionDenied


def admit_scorekeeper(request: HttpRequest, league: League, token: str) -> bool:
    if admitted := _is_current(league, token):
        request.session[f"scorekeeper {league.pk}"] = token
    return admitted


def _role(request: HttpRequest, league: League) -> Role:
    user = signed_in(request)
    if user and (user.is_superuser or league.organisers.filter(pk=user.pk).exists()):
        return Role.ORGANISER
    # Checked on every request, so that revoking the link also shuts out the phones that used it.
    if _is_current(league, request.session.get(f"scorekeeper {league.pk}", "")):
        return Role.SCOREKEEPER
    return Role.STRANGER if league.closed else Role.VIEWER


def _is_current(league: League, token: str) -> bool:
    return bool(token) and constant_time_compare(token, league.scorekeeper_token)
