"""Print the words of the bundled packs that hunspell does not know, for a person to look over.

Run ``python scripts/check_spelling.py [language ...]``. It needs Debian's hunspell, hunspell-en-us,
hunspell-es, hunspell-fr, hunspell-de-de, hunspell-pt-br and hunspell-ru. Names and regional words
are often unknown yet right, so unknown words do not fail the run.
"""

import argparse
import os
import subprocess
import sys
from pathlib import Path

LANGUAGES = Path(__file__).resolve().parent.parent / "data" / "hangman_data" / "languages"
DICTIONARIES = {
    "en": "en_US",
    "es": "es_ES",
    "fr": "fr_FR",
    "de": "de_DE",
    "pt": "pt_BR",
    "ru": "ru_RU",
}


def unknown_words(text: str, dictionary: str) -> list[str]:
    """Return the distinct words of a text that a hunspell dictionary rejects."""
    try:
        result = subprocess.run(
            ["hunspell", "-l", "-i", "utf-8", "-d", dictionary],
            input=text,
            capture_output=True,
            encoding="utf-8",
            # In any other locale hunspell garbles the words that it prints.
            env={**os.environ, "LC_ALL": "C.UTF-8"},
            check=True,
        )
    except FileNotFoundError:
        sys.exit("hunspell is not installed")
    except subprocess.CalledProcessError as error:
        sys.exit(f"hunspell failed: {error.stderr.strip()}")
    return sorted(set(result.stdout.split()))


def main() -> None:
    """Check the titles, answers and clues of the chosen languages."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("languages", nargs="*", metavar="language", help="default: all")
    languages: list[str] = parser.parse_args().languages or list(DICTIONARIES)
    if unsupported := [language for language in languages if language not in DICTIONARIES]:
        parser.error(f"no dictionary for {', '.join(unsupported)}")
    for language in languages:
        for pack in sorted((LANGUAGES / language / "packs").glob("*.txt")):
            if words := unknown_words(pack.read_text(encoding="utf-8"), DICTIONARIES[language]):
                print(f"{language}/{pack.name}: {', '.join(words)}")


if __name__ == "__main__":
    main()
