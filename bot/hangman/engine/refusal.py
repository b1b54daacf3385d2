"""How every layer says no."""


class Term(str):
    """A field of a refusal that is itself a key of the message catalogue."""


Field = str | int | tuple[str, ...]


class Refusal(Exception):
    """Something a person asked for cannot be done, and nothing has changed.

    `reason` is a key of the message catalogue and `fields` fill its placeholders. A tuple is shown
    as a list, and the field `language` holds a code that is shown as that language's name.
    """

    def __init__(self, reason: str, **fields: Field) -> None:
        super().__init__(reason)
        self.reason = reason
        self.fields = fields
        # Set by the first layer that knows which language the person is playing in.
        self.language: str | None = None
