from django.apps import AppConfig


class EloSiteConfig(AppConfig):
    name = "elo_site"

    def ready(self) -> None:
        from elo_site import receivers

        receivers.connect()
