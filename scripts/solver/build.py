"""Rebuilds the solver's data. Run it from the repository's root, with the project installed:

    apt-get install gcc npm scowl wordnet-base tesseract-ocr \\
        tesseract-ocr-{eng,spa,fra,deu,por,rus,ita,tur,pol,ukr,nld}
    pip install huggingface_hub torch==2.13.0 transformers==5.27.1  # the last two for English only
    python -m scripts.solver.build --language fr

It downloads from Hugging Face and npm, and takes a minute or two a language, or six for English.
It also reads the Tesseract lists of `priors.LENDING_LANGUAGES`, because a word that they hold too
is probably foreign and gets less weight. GPT-2's text is sampled, so two builds of English can
differ slightly in their weights and books.

To give a new language of up to 62 keys a solver, write its solver/solver.toml and build:

    one_letter_words = "aeio"

    [build]
    tesseract = "ita"

`sources.Recipe` explains every key of [build]. If the language wins too few games, copy the rest
of Polish's recipe, which weighs words by word pairs. The build prints the checksum that it found.
"""

import argparse
from itertools import groupby
from pathlib import Path

import numpy as np

from hangman.languages import ALPHABETS
from hangman.solver.dictionary import RANKS_PER_DOUBLING, WEIGHT_OF_RANK, Dictionary
from hangman.solver.letters import APOSTROPHE
from hangman.solver.spelling import SpellingModel
from scripts.solver import book, ngrams, priors, sources


def write_dictionary(path: Path, keys: str, words: priors.Words) -> None:
    """The inverse of `Dictionary.read`."""
    lightest, tables = min(words.weights.values()), {}
    for length, group in groupby(sorted(sorted(words.weights), key=len), len):
        shelf = list(group)
        letters = ngrams.indices(keys, "".join(shelf)).reshape(-1, length)
        doublings = np.log2([words.weights[word] / lightest for word in shelf])
        ranks = (doublings * RANKS_PER_DOUBLING).round().clip(max=len(WEIGHT_OF_RANK) - 1)
        trusted = [word in words.trusted for word in shelf]
        tables[str(length)] = np.vstack([letters.T, ranks, trusted]).astype(np.uint8, order="C")
    np.savez_compressed(path, keys=keys, **tables)


def build(language: str, recipe: sources.Recipe) -> None:
    folder, keys = sources.FOLDERS / language / "solver", ALPHABETS[language].keys
    words = priors.gather(language)
    contexts, costs = ngrams.train(keys, words.training, recipe.min_occurrences)
    write_dictionary(folder / "dictionary.npz", keys, words)
    if recipe.whole_apostrophe_words:
        whole = priors.with_apostrophes(language, recipe)
        write_dictionary(folder / "apostrophes.npz", keys + APOSTROPHE, whole)
    ngrams.write(folder / "spelling.npz", contexts, costs)
    with (folder / "dictionary.npz").open("rb") as file:
        dictionary = Dictionary.read(file)
    moves = sorted(book.moves(dictionary, SpellingModel(keys, contexts, costs), recipe))
    (folder / "book.tsv").write_text("".join("\t".join(move) + "\n" for move in moves), "utf-8")
    print(
        f"{language}: {len(words.weights):,} words, {len(words.trusted):,} trusted;"
        f" {len(moves):,} book moves;"
        f" {len(contexts):,} contexts from {len(words.training):,} words",
        flush=True,
    )


def main() -> None:
    recipes = sources.recipes()
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--language", action="append", choices=recipes, help="default: all")
    for language in parser.parse_args().language or recipes:
        build(language, recipes[language])


if __name__ == "__main__":
    main()
