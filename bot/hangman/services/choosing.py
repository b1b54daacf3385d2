"""From what was asked for, and a server's settings, to rules and a puzzle."""

import random
from collections.abc import Iterable, Sequence

from hangman.engine.puzzle import DIFFICULTIES, Puzzle
from hangman.engine.refusal import Refusal
from hangman.engine.rules import CLASSIC, PRESETS, Rules
from hangman.engine.text import tidy
from hangman.services.caller import Caller, reads
from hangman.storage import packs, servers
from hangman.storage.database import Tx
from hangman.storage.games import Choice
from hangman.storage.servers import ServerSettings
from hangman.words import bundled, screening

# Not the seedable generator: the next puzzle must not follow from the earlier ones.
_random = random.SystemRandom()


def rules_for(name: str | None, settings: ServerSettings) -> Rules:
    preset = PRESETS[name or settings.rules or CLASSIC.name]
    return preset._replace(
        lives=settings.lives or preset.lives, drawing=settings.drawing, miss_cap=settings.miss_cap
    )


async def selection(
    tx: Tx, caller: Caller, choice: Choice, settings: ServerSettings
) -> Sequence[Puzzle]:
    """The puzzles of the pack that was named, or that the rules or the server imply."""
    language = choice.language or caller.language(settings)
    preset_pack = bundled.PRESET_PACKS.get(choice.rules or settings.rules or "")
    if choice.pack:
        name = tidy(choice.pack)
        found = await packs.puzzles(tx, caller.guild_id, name) or _bundled(name, language, choice)
    else:
        if settings.pack and choice.rules not in bundled.PRESET_PACKS:
            own = await packs.puzzles(tx, caller.guild_id, settings.pack)
            default = own or _bundled(settings.pack, language, choice)
            if default and choice.language in (None, default[0].language):
                return default
        if preset_pack is None:
            return bundled.puzzles(language)
        name, found = preset_pack, _bundled(preset_pack, language, choice)
    if not found:
        raise await _unknown_pack(tx, caller, name, language)
    return found


def _bundled(name: str, language: str, choice: Choice) -> list[Puzzle] | None:
    """A pack that exists only in English is played in English, unless a language was named."""
    for source in (language, choice.language or "en"):
        if key := bundled.find(source, name):
            return bundled.puzzles(source, key)
    return None


async def _unknown_pack(tx: Tx, caller: Caller, name: str, language: str) -> Refusal:
    own = [pack.name for pack in await packs.listing(tx, caller.guild_id)]
    names = ", ".join(dict.fromkeys([*own, *bundled.packs(language)]))
    return Refusal("pack.unknown", name=name[:100], language=language, packs=names)


async def draw(
    tx: Tx, caller: Caller, puzzles: Sequence[Puzzle], difficulty: str | None, last_answer: str
) -> Puzzle:
    """A random puzzle that this channel has not had since it last used up this selection."""
    pool = [puzzle for puzzle in puzzles if difficulty in (None, puzzle.difficulty)]
    if not pool:
        levels = {puzzle.difficulty for puzzle in puzzles}
        raise Refusal(
            "pack.no_such_level", levels=", ".join(d for d in DIFFICULTIES if d in levels)
        )
    blocked = await servers.blocked_words(tx, caller.guild_id)
    seen = await packs.seen(tx, caller.channel_id)
    puzzle = pick((p for p in pool if p.answer.lower() not in seen), blocked)
    if puzzle is None:
        await packs.mark_unseen(tx, caller.channel_id, (p.answer.lower() for p in pool))
        puzzle = pick((p for p in pool if p.answer != last_answer), blocked) or pick(pool, blocked)
    if puzzle is None:
        raise Refusal("pack.all_blocked")
    owner = caller.guild_id or caller.user_id
    await packs.mark_seen(tx, caller.channel_id, puzzle.answer.lower(), owner)
    return puzzle


def pick(puzzles: Iterable[Puzzle], blocked: tuple[str, ...]) -> Puzzle | None:
    """A random puzzle that is not blocked. Only the ones drawn are screened, which is quick."""
    left = list(puzzles)
    while left:
        puzzle = left.pop(_random.randrange(len(left)))
        if not is_blocked(puzzle, blocked):
            return puzzle
    return None


def is_blocked(puzzle: Puzzle, blocked: tuple[str, ...]) -> bool:
    screen = screening.blocked(blocked, puzzle.language)
    return screen.catches(puzzle.answer) or screen.catches(puzzle.clue)


async def check_allowed(tx: Tx, caller: Caller, language: str, *texts: str) -> None:
    """Refuse words from a member that are offensive, or blocked on this server."""
    blocked = await servers.blocked_words(tx, caller.guild_id)
    screens = (screening.blocked(blocked, language), screening.offensive(language))
    if any(screen.catches(text) for screen in screens for text in texts):
        raise Refusal("word.not_allowed")


@reads
async def suggest_packs(tx: Tx, caller: Caller, language: str | None) -> dict[str, str]:
    """Titles by pack name, the server's own first."""
    language = language or caller.language(await servers.settings(tx, caller.guild_id))
    own = {pack.name: pack.name for pack in await packs.listing(tx, caller.guild_id)}
    taken = {name.casefold() for name in own}
    return own | {n: pack.title for n, pack in bundled.packs(language).items() if n not in taken}
