"""What the installation does around an upgrade or an erasure, whoever starts it."""

from collections.abc import Sequence
from typing import Any

from django.apps import apps
from django.db import transaction
from django.db.migrations import Migration
from django.db.models.signals import post_delete, post_migrate, post_save, pre_migrate

from elo_site.backups.automatic import keep_copy
from elo_site.database.live_file import mark_for_rewriting, rewrite_if_marked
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
        mark_for_rewriting()  # version 0.1.0 left deleted data in freed pages
        # Robust: on a full disk this is logged and left for later, and the upgrade stands.
        transaction.on_commit(rewrite_if_marked, robust=True)


def after_deleting_a_league(**details: Any) -> None:
    mark_for_rewriting()


def after_recording(instance: AuditEntry, created: bool, **details: Any) -> None:
    if created and instance.event == Event.PLAYER_ANONYMISED:
        mark_for_rewriting()


def _is_upgrade(plan: Plan) -> bool:
    return any(not backwards for _, backwards in plan)
