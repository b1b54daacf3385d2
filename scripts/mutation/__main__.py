"""Change the engine and the modes in small ways, and count the changes that a test notices."""

import argparse
import gc
import json
import os
import sys
import time
from collections import Counter
from hashlib import blake2b
from pathlib import Path
from unittest.mock import AsyncMock, patch

import hypothesis
import pytest
from discord.app_commands import CommandTree
from mutmut.configuration import config

from hangman.client import HangmanBot
from scripts.mutation.mutants import Mutant, mutants_of
from scripts.mutation.trials import Trials

LEAST_KILLED = 0.9
VERDICTS = Path("build/mutation/verdicts.json")
SURVIVORS = Path("build/mutation/survivors.txt")
_SECONDS_BY_PASS = (0.6, 3, 15)
"""Of tests for each mutant. One that outlasts them has survived, so the share is a lower bound."""


class Run:
    def __init__(self, paths: list[Path], jobs: int, *, resume: bool) -> None:
        self._began, self._jobs = time.monotonic(), jobs
        self._mutants = [mutant for path in paths for mutant in mutants_of(path)]
        self._verdicts = json.loads(VERDICTS.read_text()) if resume else {}

    def try_all(self, trials: Trials) -> None:
        gc.freeze()  # or each fork would copy the whole heap to collect it
        for seconds in _SECONDS_BY_PASS:
            waiting = (
                (mutant, trials.tests_for(mutant, self._verdict(mutant)["passed"], seconds))
                for mutant in self._survivors()
            )
            done = trials.run((trial for trial in waiting if trial[1]), self._jobs)
            for count, (mutant, (outcome, passed)) in enumerate(done, start=1):
                verdict = self._verdict(mutant)
                verdict.update(outcome=outcome, passed=verdict["passed"] + passed)
                if count % 50 == 0:
                    self._save()
            self._save()
            print(f"\nWith {seconds} s of tests each: {self._summary()}", flush=True)

    def share_killed(self) -> float:
        return 1 - len(self._survivors()) / len(self._mutants)

    def _verdict(self, mutant: Mutant) -> dict:
        key = f"{mutant.path} {mutant.owner} {mutant.source}".encode()
        name = blake2b(key, digest_size=8).hexdigest()
        return self._verdicts.setdefault(name, {"outcome": "survived", "passed": []})

    def _survivors(self) -> list[Mutant]:
        return [each for each in self._mutants if self._verdict(each)["outcome"] == "survived"]

    def _summary(self) -> str:
        counts = Counter(self._verdict(mutant)["outcome"] for mutant in self._mutants)
        each = ", ".join(f"{count} {outcome}" for outcome, count in sorted(counts.items()))
        minutes = (time.monotonic() - self._began) / 60
        return f"{self.share_killed():.1%} of {len(self._mutants)} ({each}) in {minutes:.0f} min"

    def _save(self) -> None:
        VERDICTS.parent.mkdir(parents=True, exist_ok=True)
        VERDICTS.write_text(json.dumps(self._verdicts))
        listed = [
            f"{each.path}:{each.line} passed {len(self._verdict(each)['passed'])}\n{each.change}\n"
            for each in self._survivors()
        ]
        SURVIVORS.write_text("".join(listed), encoding="utf-8")


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m scripts.mutation", description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, help="mutate only these")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument(
        "--resume", action="store_true", help="keep the last run's kills, and try what is new"
    )
    args, settings = parser.parse_args(), config()
    paths = args.files or sorted(p for root in settings.source_paths for p in root.glob("*.py"))
    run = Run(paths, args.jobs, resume=args.resume)
    # Shrinking a failure and translating the commands take time, and kill nothing.
    phases = [hypothesis.Phase.explicit, hypothesis.Phase.generate]
    hypothesis.settings.register_profile("unshrunk", phases=phases)
    hypothesis.settings.load_profile("unshrunk")
    with (
        patch.object(CommandTree, "set_translator", AsyncMock()),
        patch.object(HangmanBot, "commands_are_current", AsyncMock(return_value=False)),
    ):
        failed = pytest.main(
            ["-qq", "--capture=no", *settings.pytest_add_cli_args_test_selection],
            plugins=[Trials(list(map(str, settings.source_paths)), run.try_all)],
        )
    print(f"{run.share_killed():.1%} killed, where {LEAST_KILLED:.0%} is needed. See {SURVIVORS}.")
    return int(bool(failed) or run.share_killed() < LEAST_KILLED)


if __name__ == "__main__":
    sys.exit(main())
