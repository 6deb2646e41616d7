from collections.abc import Callable, Iterable
from typing import TypeVar

from leagues.api.schemas.common import Paging

Row = TypeVar("Row")


def cut(
    rows: Iterable[Row], paging: Paging, position_of: Callable[[Row], int]
) -> tuple[list[Row], str | None]:
    """A page and its `next`, from rows that are one more than the limit if there are more."""
    with_one_more = list(rows)
    shown = with_one_more[: paging.limit]
    has_more = len(with_one_more) > paging.limit
    return shown, str(position_of(shown[-1])) if has_more else None
