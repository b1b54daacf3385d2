"""The values that one mode keeps with a game, a series or an entrant."""

from typing import Protocol, Self

import msgspec

NO_STATE = msgspec.Raw(b"{}")


class HasState(Protocol):
    @property
    def state(self) -> msgspec.Raw: ...


class State(msgspec.Struct):
    """Subclass it and list the fields. A field added later needs a default, and no migration.

    Storage keeps it as JSON that only its own mode reads.
    """

    @classmethod
    def of(cls, holder: HasState) -> Self:
        return msgspec.json.decode(holder.state, type=cls)

    def changed(self, **values: object) -> Self:
        return msgspec.structs.replace(self, **values)

    def encoded(self) -> msgspec.Raw:
        return msgspec.Raw(msgspec.json.encode(self))
