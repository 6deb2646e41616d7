"""A club's logo as it is stored, and the icon that is made from it."""

import struct
from contextlib import suppress
from io import BytesIO

from PIL import Image, ImageDraw, ImageFont, ImageOps, ImageStat

from leagues.core.colours import DARK, Colour
from leagues.core.errors import Refusal
from leagues.core.names import initials_of, loose_key

FORMATS = ["PNG", "JPEG", "WEBP", "GIF"]
MOST_MEGABYTES = 10
MOST_MEGAPIXELS = 25
LOGO_SIZE = 512
NEARLY_WHITE = 225  # out of 255
LOGO_SHARE = 0.72  # of an icon's width, since phones round its corners off
# The site's own mark, in fractions of an icon, for a name that the font has no letters for.
RISING_LINE = [(0.22, 0.69), (0.41, 0.47), (0.56, 0.59), (0.78, 0.28)]

TOO_LARGE = f"That file is over {MOST_MEGABYTES} MB. Save a smaller copy, or take a screenshot."
TOO_MANY_PIXELS = f"That has over {MOST_MEGAPIXELS} million pixels. Save a smaller copy."
UNREADABLE = "That cannot be read as a PNG, JPEG, WebP or GIF. Save it as one of those."


def as_logo(upload: bytes) -> bytes:
    """A small PNG with nothing of the file but its pixels: not where a photo was taken."""
    if len(upload) > MOST_MEGABYTES * 2**20:
        raise Refusal(TOO_LARGE, "logo", code="logo_too_large")
    try:
        with Image.open(BytesIO(upload), formats=FORMATS) as original:
            if not original.info.get("progressive"):
                original.draft("RGB", (LOGO_SIZE, LOGO_SIZE))  # a camera's JPEG is decoded small
            if original.width * original.height > MOST_MEGAPIXELS * 10**6:
                raise Image.DecompressionBombError
            # It turns the pixels first, and then writes the details anew, which fails if they
            # are damaged. We keep none of them.
            with suppress(struct.error, AttributeError, TypeError):
                ImageOps.exif_transpose(original, in_place=True)
            picture = _in_eight_bits(original).convert("RGBA")
    except Image.DecompressionBombError as error:
        raise Refusal(TOO_MANY_PIXELS, "logo", code="logo_too_large") from error
    except (OSError, SyntaxError, ValueError) as error:
        raise Refusal(UNREADABLE, "logo", code="logo_unreadable") from error
    picture.thumbnail((LOGO_SIZE, LOGO_SIZE))
    picture.info.clear()
    return _as_png(_visible_on_white(picture))


def _visible_on_white(picture: Image.Image) -> Image.Image:
    """One that is drawn in white, for a dark page, is given a dark background."""
    opacity = picture.getchannel("A")
    least, most = opacity.getextrema()
    if least == most or ImageStat.Stat(picture.convert("L"), opacity).mean[0] < NEARLY_WHITE:
        return picture
    return Image.alpha_composite(Image.new("RGBA", picture.size, DARK.card), picture)


def _in_eight_bits(picture: Image.Image) -> Image.Image:
    """Converting a scanner's 16-bit greys would make nearly all of them white."""
    if picture.mode == "I;16":
        return picture.point(lambda grey: grey / 257)
    return picture


def icon_of_logo(logo: bytes, size: int) -> bytes:
    inner = round(size * LOGO_SHARE)
    picture = ImageOps.contain(_squared(Image.open(BytesIO(logo))), (inner, inner))
    icon = Image.new("RGB", (size, size), "white")
    margin = (size - inner) // 2
    icon.paste(picture, (margin, margin), mask=picture)
    return _as_png(icon)


def _squared(picture: Image.Image) -> Image.Image:
    side = max(picture.size)
    square = Image.new("RGBA", (side, side))
    square.paste(picture, ((side - picture.width) // 2, (side - picture.height) // 2))
    return square


def icon_of_name(name: str, colour: Colour, size: int) -> bytes:
    icon = Image.new("RGB", (size, size), colour)
    pen = ImageDraw.Draw(icon)
    letters = initials_of(loose_key(name))
    if letters.isascii():
        font = ImageFont.load_default(size * 0.42)
        middle = size / 2, size / 2
        pen.text(middle, letters, colour.ink, font, anchor="mm", stroke_width=size // 90)
    else:
        points = [(x * size, y * size) for x, y in RISING_LINE]
        pen.line(points, colour.ink, width=size // 11, joint="curve")
    return _as_png(icon)


def _as_png(picture: Image.Image) -> bytes:
    file = BytesIO()
    picture.save(file, "PNG")
    return file.getvalue()
