from django.db import models
from django.utils import timezone

from leagues.models.league import League


class Upload(models.Model):
    """A file that awaits confirmation, kept here so that any server can go on with it."""

    league = models.ForeignKey(League, models.CASCADE, related_name="uploads")
    name = models.CharField(max_length=200)
    encoding = models.CharField(max_length=20, blank=True)  # known only for pasted text
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name


class UploadPart(models.Model):
    """A piece of an upload, compressed. In the order of their ids, the pieces make the file."""

    upload = models.ForeignKey(Upload, models.CASCADE, related_name="parts")
    data = models.BinaryField()

    def __str__(self) -> str:
        return f"Part of upload {self.upload_id}"
