"""Logos as people have them."""

from io import BytesIO

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from leagues.club.services import change_look
from leagues.core.pictures import as_logo

RED = (200, 0, 0)


def picture(kind="PNG", size=(900, 300), mode="RGB", colour=RED, **options):
    file = BytesIO()
    Image.new(mode, size, colour).save(file, kind, **options)
    return file.getvalue()


def upload(content):
    return SimpleUploadedFile("logo.png", content)


def opened(content):
    return Image.open(BytesIO(content))


def give_a_look(league, actor, about="Tuesdays from seven.\n\nBest of five."):
    change_look(
        league, actor, logo=as_logo(picture()), colour="#ffd400", about=about, has_qr_on_tv=True
    )
    league.refresh_from_db()
