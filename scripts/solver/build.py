"""Rebuilds the solver's data from Debian's scowl and wordnet-base."""

import gzip
from pathlib import Path

from scripts.solver import book, corpus, ngrams, priors

DATA = Path(__file__).resolve().parents[2] / "data" / "hangman_data" / "languages" / "en" / "solver"


def main() -> None:
    words = corpus.split()
    weights = priors.weights(words.dictionary)
    lines = "".join(f"{word} {weights[word]}\n" for word in sorted(weights))
    (DATA / "dictionary.txt.gz").write_bytes(gzip.compress(lines.encode(), mtime=0))
    moves = sorted(book.moves(weights))
    (DATA / "book.tsv").write_text("".join("\t".join(move) + "\n" for move in moves), "ascii")
    contexts, costs = ngrams.train(words.training)
    ngrams.write(DATA / "spelling.npz", contexts, costs)
    print(f"dictionary: {len(weights):,} words")
    print(f"book: {len(moves):,} moves")
    print(f"spelling model: {len(contexts):,} contexts from {len(words.training):,} words")


if __name__ == "__main__":
    main()
