"""The checks that need one thing to happen at a time, which they do in the seeded walk."""

from tests.walk.facts import FactReader
from tests.walk.meaning import Meaning
from tests.walk.stalls import stalled


class Referee:
    """`at_rest` waits until the bot has done all that is due."""

    def __init__(self, walk, at_rest):
        self._walk, self._at_rest = walk, at_rest
        self._reader, self._facts = FactReader(), None
        self.meaning = Meaning(walk.report)
        self.modes = set()

    async def before_deed(self):
        """A second passes, so that what the clock then does is not taken for the member's doing."""
        self._walk.stage.skip(1)
        await self.look()

    async def after_deed(self, deed):
        before = self._facts
        await self.look(closely=True)
        self.meaning.judge(deed, before, self._facts)

    async def look(self, *, closely=False):
        walk = self._walk

        async def judge(tx):
            facts = await self._reader.read(tx, walk.stage.host_time())
            await walk.posts.judge(tx, facts)
            if closely:
                await walk.ranks.judge(tx, facts)
                for stall in await stalled(tx, facts):
                    walk.report("stuck", stall)
            return facts

        await self._at_rest()
        self._facts = await walk.watch.read(judge)
        self.modes.update(record.mode for record in self._facts.games.values())
