from leagues.core.errors import Refusal


class UnreadableFile(Refusal):
    def __init__(self, message: str) -> None:
        super().__init__(message, code="unreadable_file")
