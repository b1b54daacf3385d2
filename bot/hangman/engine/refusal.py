"""How every layer says no."""


class Refusal(Exception):
    """Something a person asked for cannot be done, and nothing has changed.

    `reason` is a key of the message catalogue and `fields` fill its placeholders.
    """

    def __init__(self, reason: str, **fields: str | int) -> None:
        super().__init__(reason)
        self.reason = reason
        self.fields = fields
        # Set by the first layer that knows which language the person is playing in.
        self.language: str | None = None
