import pytest

from leagues.webhooks.rules.topics import Topic
from leagues.webhooks.services.managing import add_webhook
from leagues.webhooks.services.sending import due_webhooks, send_next
from tests.leagues.webhooks.receiving import Receiver


@pytest.fixture(autouse=True)
def _on_the_usual_day(clock):
    pass


@pytest.fixture
def receiver(settings):
    with Receiver() as receiver:
        settings.WEBHOOK_HOSTS = [receiver.host]
        yield receiver


@pytest.fixture
def hook(league, actor, receiver):
    def hook(*topics, url=receiver.url, **options):
        return add_webhook(league, actor, url, topics or list(Topic), **options)

    return hook


@pytest.fixture
def deliver(receiver):
    """Sends all that is due, and gives what has arrived since it was last called."""

    def deliver():
        receiver.received.clear()
        for webhook in list(due_webhooks()):
            while send_next(webhook.pk):
                pass
        return receiver.texts if all(b'"data"' in each.body for each in receiver.received) else None

    return deliver
