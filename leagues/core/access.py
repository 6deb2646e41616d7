"""Who may do what. A league's views open with `get_visit_or_403` or its editable twin."""

import secrets
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from typing import Any

from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.crypto import constant_time_compare

from leagues.core import log
from leagues.core.change import Actor
from leagues.core.errors import LeagueArchived, Refusal
from leagues.core.params import whole_number
from leagues.core.player_sessions import player_signed_in
from leagues.core.sports import Sport
from leagues.models import Board, League, Match, Via
from ratings.prepared import prepared


class Role(Enum):
    STRANGER = auto()  # to a closed league
    VIEWER = auto()
    PLAYER = auto()  # with their own link
    SCOREKEEPER = auto()
    ORGANISER = auto()


class Right(Enum):
    READ = auto()
    ANSWER = auto()  # have a page of one's own, and confirm or question one's results
    ENTER = auto()  # one's own matches, at least
    LOG = auto()  # anyone's matches, and run an evening
    MANAGE = auto()


RIGHTS: dict[Role, set[Right]] = {
    Role.STRANGER: set(),
    Role.VIEWER: {Right.READ},
    Role.PLAYER: {Right.READ, Right.ANSWER, Right.ENTER},
    Role.SCOREKEEPER: {Right.READ, Right.ENTER, Right.LOG},
    Role.ORGANISER: {Right.READ, Right.ENTER, Right.LOG, Right.MANAGE},
}
ME_COOKIE_PREFIX = "me-"
VISITED = "leagues.visited"
WAYS_IN = {Role.PLAYER: Via.PLAYER, Role.SCOREKEEPER: Via.SCOREKEEPER, Role.ORGANISER: Via.APP}


@dataclass
class Visit:
    """One request to one league."""

    request: HttpRequest
    league: League
    role: Role
    player_id: int | None = None  # by a link of their own, which an organiser may have too

    def __post_init__(self) -> None:
        self.league.is_for_public = not self.is_organiser
        self.league.is_only_read = self.request.method in ("GET", "HEAD")
        self.request.META[VISITED] = self.league

    def may(self, right: Right) -> bool:
        if self.player_id and right in RIGHTS[Role.PLAYER]:
            return True
        return right in RIGHTS[self.role]

    @property
    def is_organiser(self) -> bool:
        return self.role == Role.ORGANISER

    @property
    def can_edit(self) -> bool:
        return self.may(Right.MANAGE) and not self.league.archived

    @property
    def can_log(self) -> bool:
        return self.may(Right.LOG) and not self.league.archived

    @property
    def can_enter(self) -> bool:
        return self.may(Right.ENTER) and not self.league.archived

    @property
    def logs_only_own(self) -> bool:
        return self.role == Role.PLAYER

    @property
    def has_anothers_form(self) -> bool:
        """It was left open while the device was signed in as another player, or out."""
        return whole_number(self.request.POST.get("drawn_for", "")) != self.player_id

    def require_own_form(self) -> None:
        if self.has_anothers_form:
            message = "This device has been signed in as another player since that page was opened."
            raise Refusal(message, code="anothers_form")

    def can_log_for(self, players: Collection[int]) -> bool:
        return self.can_log or (self.can_enter and self.player_id in players)

    @cached_property
    def results_to_check(self) -> int:
        if not self.can_edit:
            return 0
        return len(_for_organisers(self.league.pk))

    @property
    def actor(self) -> Actor:
        device_id = self.request.session.setdefault("device", secrets.token_hex(8))
        user = signed_in(self.request) if self.is_organiser else None
        return Actor(user, WAYS_IN[self.role], device_id, self.player_id)

    @cached_property
    def boards(self) -> list[Board]:
        return log.boards_of(self.league)

    @property
    def overall_board(self) -> Board:
        return self.boards[0]  # a league is created with it

    @cached_property
    def board(self) -> Board:
        """The board that `?board=` names, or else the overall one."""
        wanted = self.request.GET.get("board")
        if not wanted:
            return self.overall_board
        for board in self.boards:
            if wanted == str(board.pk):
                return board
        raise Http404

    @property
    def sport(self) -> Sport:
        """That of the board in view."""
        return self.league.sport_of(self.board)

    @property
    def board_query(self) -> str:
        """Keeps a link on the board in view."""
        if self.board.is_overall:
            return ""
        return f"?board={self.board.pk}"

    @property
    def players_url(self) -> str:
        """A player's page is this and their id. Reversing it for each row of a table is slow."""
        return self.league.url("player", 0).removesuffix("0/")

    @property
    def matches_url(self) -> str:
        """A match's page is this and its id."""
        return self.league.url("matches")

    @property
    def game(self) -> int | None:
        """The game whose board is in view, for which a match logged from here is meant."""
        if "board" in self.request.GET and self.board.is_game:
            return self.board.pk
        return None

    @property
    def me_cookie(self) -> str:
        return f"{ME_COOKIE_PREFIX}{self.league.pk}"

    @property
    def me(self) -> int | None:
        """The player as whom this device is signed in, or else whom it has pinned."""
        return self.player_id or whole_number(self.request.COOKIES.get(self.me_cookie, ""))

    @cached_property
    def my_url(self) -> str:
        """Without a link of their own, a player has the page that everyone sees."""
        if self.player_id:
            return self.league.url("my_page")
        return self.league.url("player", self.me) if self.me else ""

    def render(self, template: str, context: dict[str, Any], status: int = 200) -> HttpResponse:
        shared = {
            "visit": self,
            "league": self.league,
            "system": self.league.rating_system,
        }
        return render(self.request, template, shared | context, status=status)


@prepared
def _for_organisers(league_id: int) -> Iterable[tuple[int]]:
    return Match.objects.filter(league=league_id).for_organisers().values_list("id")


@prepared
def _leagues_at(address: str) -> QuerySet[League]:
    return League.objects.filter(Q(secret=address) | Q(slug=address)).order_by()


def get_visit_or_403(request: HttpRequest, address: str, needs: Right = Right.READ) -> Visit:
    found = _leagues_at(address)
    if not found:
        raise Http404
    league = found[0]
    player_id = player_signed_in(request, league)
    visit = Visit(request, league, _role_in(league, request, player_id), player_id)
    # Once a league is unlisted, its plain address serves only the forms that its people have open.
    if visit.role == Role.VIEWER and address not in (league.address, league.secret):
        raise Http404
    if not visit.may(needs):
        raise PermissionDenied
    return visit


def get_public_visit_or_403(request: HttpRequest, address: str) -> Visit:
    """For a page that is made to be shown to others, even if an organiser opens it."""
    visit = get_visit_or_403(request, address)
    visit.league.is_for_public = True
    return visit


def get_editable_visit_or_403(request: HttpRequest, address: str) -> Visit:
    """For an organiser's page that does nothing but change the league."""
    visit = get_visit_or_403(request, address, Right.MANAGE)
    if visit.league.archived:
        raise LeagueArchived
    return visit


def league_visited(request: HttpRequest) -> League | None:
    """As it stood when the request's page was drawn."""
    league: League | None = request.META.get(VISITED)
    return league


def signed_in(request: HttpRequest) -> User | None:
    if isinstance(request.user, User):
        return request.user
    return None


def require_owner(request: HttpRequest) -> None:
    if not request.user.is_superuser:
        raise PermissionDenied


def admit_scorekeeper(request: HttpRequest, league: League, token: str) -> bool:
    if not _is_current_link(league, token):
        return False
    request.session[_scorekeeper_key(league)] = token
    return True


@prepared
def _organiser(league_id: int, user_id: int) -> Iterable[tuple[int]]:
    return League.objects.filter(pk=league_id, organisers=user_id).order_by().values_list("id")


def _role_in(league: League, request: HttpRequest, player_id: int | None) -> Role:
    user = signed_in(request)
    if user and (user.is_superuser or _organiser(league.pk, user.pk)):
        return Role.ORGANISER
    # Checked on every request, so that revoking the link also shuts out the phones that used it.
    if _is_current_link(league, request.session.get(_scorekeeper_key(league), "")):
        return Role.SCOREKEEPER
    if player_id:
        return Role.PLAYER
    if league.closed:
        return Role.STRANGER
    return Role.VIEWER


def _scorekeeper_key(league: League) -> str:
    return f"scorekeeper {league.pk}"


def _is_current_link(league: League, token: str) -> bool:
    return bool(token) and constant_time_compare(token, league.scorekeeper_token)
