"""Print the words of the bundled packs that hunspell does not know, for a person to look over.

Run ``python scripts/check_spelling.py [language ...]``. It needs hunspell and the dictionaries that
``spelling_dictionaries.toml`` names. Names and regional words are often unknown yet right, so
unknown words do not fail the run.
"""

import argparse
import os
import subprocess
import sys
import tomllib
from pathlib import Path

LANGUAGES = Path(__file__).resolve().parent.parent / "data" / "hangman_data" / "languages"
DICTIONARIES = Path(__file__).with_name("spelling_dictionaries.toml")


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
    folders = sorted(path.parent.name for path in LANGUAGES.glob("*/language.toml"))
    languages: list[str] = parser.parse_args().languages or folders
    dictionaries = tomllib.loads(DICTIONARIES.read_text(encoding="utf-8"))
    for language in languages:
        if language not in folders:
            parser.error(f"no language {language}: choose from {', '.join(folders)}")
        if language not in dictionaries:
            parser.error(f"no dictionary for {language}: add one to {DICTIONARIES.name}")
    for language in languages:
        for pack in sorted((LANGUAGES / language / "packs").glob("*.txt")):
            if words := unknown_words(pack.read_text(encoding="utf-8"), dictionaries[language]):
                print(f"{language}/{pack.name}: {', '.join(words)}")


if __name__ == "__main__":
    main()
