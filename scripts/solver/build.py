"""Rebuilds the solver's data and notices from Debian's scowl and wordnet-base."""

import gzip
from pathlib import Path

import corpus
import ngrams

DATA = Path(__file__).resolve().parents[2] / "data" / "hangman_data"


def main() -> None:
    words = corpus.split()
    counts = corpus.wordnet_counts()
    plain = corpus.scowl_words(corpus.AMERICAN, corpus.DICTIONARY_LEVEL)
    lines = "".join(
        f"{word} {(1 if word in plain else 0.25) + 0.2 * counts[word] ** 0.75:.2g}\n"
        for word in sorted(words.dictionary)
    )
    (DATA / "solver" / "dictionary.txt.gz").write_bytes(gzip.compress(lines.encode(), mtime=0))
    ngrams.write(DATA / "solver" / "spelling.npz", *ngrams.train(words.training))


if __name__ == "__main__":
    main()
