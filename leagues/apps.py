from typing import Any

from django.apps import AppConfig
from django.conf import settings
from django.db.models.signals import pre_save
from django.urls import register_converter
from django.urls.converters import IntConverter


class IdConverter(IntConverter):
    regex = "[0-9]{1,15}"  # longer would overflow a database's integer


class LeaguesConfig(AppConfig):
    name = "leagues"

    def ready(self) -> None:
        # Models cannot be imported before now.
        from leagues.competitions.services.summary import bring_up_to_date
        from leagues.core.change import finished, finishing
        from leagues.webhooks.services.outbox import queue_news

        register_converter(IdConverter, "id")
        finishing.connect(bring_up_to_date)
        finished.connect(queue_news)
        pre_save.connect(end_reset_links, sender=settings.AUTH_USER_MODEL)


def end_reset_links(sender: Any, instance: Any, **details: Any) -> None:
    """A new password ends a user's reset links, whichever page or command set it."""
    from leagues.sharing.services.links import cancel_resets  # models cannot be imported this early

    if sender.objects.filter(pk=instance.pk).exclude(password=instance.password).exists():
        cancel_resets(instance)
