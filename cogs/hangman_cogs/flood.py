"""Slowing one member who floods the bot, without touching anyone else."""

BURST = 60
PER_SECOND = 5
_SMALLEST_SWEEP = 1024


class FloodGate:
    def __init__(self) -> None:
        self._rested_at: dict[int, float] = {}
        """When each recent member will have their whole burst back."""
        self._sweep_at = _SMALLEST_SWEEP

    def admits(self, user_id: int, now: float) -> bool:
        rested_at = max(self._rested_at.get(user_id, now), now) + 1 / PER_SECOND
        owed = round((rested_at - now) * PER_SECOND, 3)
        if owed > 2 * BURST:  # nobody can get so far ahead unless the clock was set back
            rested_at = now
        elif owed > BURST:
            return False
        self._rested_at[user_id] = rested_at
        if len(self._rested_at) >= self._sweep_at:
            self._rested_at = {user: at for user, at in self._rested_at.items() if at > now}
            self._sweep_at = max(_SMALLEST_SWEEP, 2 * len(self._rested_at))
        return True
