"""What the installation does around an upgrade or an erasure, whoever starts it."""

from collections.abc import Sequence
from typing import Any

from django.apps import apps
from django.db import transaction
from django.db.migrations import Migration
from django.db.models.signals import post_delete, post_migrate, post_save, pre_migrate

from elo_site.backups.automatic import keep_copy
from elo_site.database.live_file import erase_deleted_data
from leagues.core.events import Event
from leagues.models import AuditEntry, League

Plan = Sequence[tuple[Migration, bool]]


def connect() -> None:
    any_one_app = apps.get_app_config("leagues")  # these two are sent once for each app
    pre_migrate.connect(before_migrating, sender=any_one_app)
    post_migrate.connect(after_migrating, sender=any_one_app)
    post_delete.connect(after_deleting_a_league, sender=League)
    post_save.connect(after_recording, sender=AuditEntry)


def before_migrating(plan: Plan = (), **details: Any) -> None:
    if _is_upgrade(plan):
        keep_copy("before-upgrade")


def after_migrating(plan: Plan = (), **details: Any) -> None:
    if _is_upgrade(plan):
        _erase_once_committed()  # version 0.1.0 left deleted data in freed pages


def after_deleting_a_league(**details: Any) -> None:
    _erase_once_committed()


def after_recording(instance: AuditEntry, created: bool, **details: Any) -> None:
    if created and instance.event == Event.PLAYER_ANONYMISED:
        _erase_once_committed()


def _is_upgrade(plan: Plan) -> bool:
    return any(not backwards for _, backwards in plan)


def _erase_once_committed() -> None:
    # Robust: on a full disk this is logged, and the change that is already saved is not an error.
    transaction.on_commit(erase_deleted_data, robust=True)
