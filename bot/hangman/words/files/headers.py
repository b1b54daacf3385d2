"""Recognising a row of column names, in any of the six languages."""

import re
import unicodedata
from typing import NamedTuple

from hangman.words.files.rows import COMMENT, Row

HEADER_SEARCH_ROWS = 12


def plain_name(text: str) -> str:
    """A name without case, accents, punctuation or a remark in brackets."""
    bare = unicodedata.normalize("NFKD", text[:60].casefold()).partition("(")[0]
    return " ".join(re.findall(r"[^\W_]+", re.sub("[\u0300-\u036f]", "", bare)))


def names(listed: str) -> frozenset[str]:
    return frozenset(plain_name(name) for name in listed.split(","))


SENTENCE_NAMES = names(
    "sentence, sentences, phrase, phrases, frase, frases, oración, oraciones, Satz, Sätze,"
    "предложение, предложения, фраза, фразы"
)
# Names that are a header even when they stand alone.
_WORD_NAMES = SENTENCE_NAMES | names(
    "word, words, word list, wordlist, vocabulary, vocab, terms, answers, word or phrase,"
    "palabra, palabras, vocabulario, mot, mots, vocabulaire, Wort, Wörter, Woerter, Vokabel,"
    "Vokabeln, palavra, palavras, слово, слова"
)
_ANSWER_NAMES = _WORD_NAMES | names(
    "answer, term, solution, puzzle, entry, front, expression, word phrase, vocabulary word,"
    "spelling word, respuesta, término, solución, anverso, réponse, terme, recto, Antwort,"
    "Begriff, Lösung, Lösungswort, Vorderseite, resposta, termo, frente, ответ, термин"
)
_CLUE_NAMES = names(
    "clue, clues, hint, hints, definition, definitions, meaning, description, translation, back,"
    "question, pista, pistas, definición, significado, descripción, traducción, pregunta,"
    "reverso, indice, indices, signification, traduction, verso, Hinweis, Hinweise, Tipp,"
    "Bedeutung, Beschreibung, Erklärung, Übersetzung, Frage, Rückseite, dica, dicas, definição,"
    "descrição, tradução, pergunta, подсказка, подсказки, определение, значение, описание,"
    "перевод, вопрос"
)
_BEST_CLUE_NAMES = names("clue, clues, hint, hints, pista, indice, Hinweis, dica, подсказка")
_OTHER_NAMES = names(
    "id, no, nr, n, num, number, index, category, theme, topic, tags, level, difficulty, language,"
    "length, date, notes, remarks, example, part of speech, número, categoría, tema, nivel, notas,"
    "dificultad, idioma, numéro, catégorie, niveau, difficulté, langue, Nummer, Kategorie, Thema,"
    "Schwierigkeit, Sprache, dificuldade, номер, категория, тема, уровень, сложность, язык"
) | {""}
_LANGUAGE_OF_NAME = {
    name: language
    for language, listed in {
        "en": "English, inglés, anglais, Englisch, английский",
        "es": "Spanish, español, espagnol, Spanisch, espanhol, испанский",
        "fr": "French, francés, français, Französisch, французский",
        "de": "German, alemán, allemand, Deutsch, alemão, немецкий",
        "pt": "Portuguese, portugués, portugais, Portugiesisch, португальский",
        "ru": "Russian, ruso, russe, Russisch, russo, русский",
    }.items()
    for name in names(listed)
}


class Header(NamedTuple):
    place: int
    """Its place in the rows that were searched."""
    answer: int
    clue: int | None
    width: int


def find_header(rows: list[Row], language: str) -> Header | None:
    """The row that names two or more columns, if one comes before the entries do."""
    full_rows_above = 0
    for place, row in enumerate(rows[:HEADER_SEARCH_ROWS]):
        if COMMENT.match(row.text) or not 2 <= len(row.filled()) <= 100:
            continue
        named = [plain_name(cell) if cell.strip() else None for cell in row.cells]
        if full_rows_above or place > 3:
            # Further down, only the plainest header outweighs the rows above being entries.
            after_gap = row.number > rows[place - 1].number + 1
            plain = _WORD_NAMES.intersection(named) and _CLUE_NAMES.intersection(named)
            possible = bool(plain) and (after_gap or full_rows_above <= 2)
        else:
            possible = True
        if possible and (columns := _language_columns(named, language) or _named_columns(named)):
            width = max(column for column, name in enumerate(named) if name is not None) + 1
            return Header(place, *columns, width)
        full_rows_above += 1
    return None


def is_lone_header(row: Row) -> bool:
    filled = row.filled()
    return len(filled) == 1 and plain_name(filled[0]) in _WORD_NAMES


def _language_columns(named: list[str | None], language: str) -> tuple[int, int] | None:
    """Columns headed `English, French`: the pack's language is the one to guess."""
    found = {
        _LANGUAGE_OF_NAME[name]: column
        for column, name in enumerate(named)
        if name in _LANGUAGE_OF_NAME
    }
    if len(found) < 2 or _ANSWER_NAMES.intersection(named):
        return None
    answer = found.get(language, min(found.values()))
    return answer, min(column for column in found.values() if column != answer)


def _named_columns(named: list[str | None]) -> tuple[int, int | None] | None:
    def columns(wanted: frozenset[str]) -> list[int]:
        return [column for column, name in enumerate(named) if name in wanted]

    answers = columns(_WORD_NAMES - SENTENCE_NAMES) or columns(_ANSWER_NAMES)
    clues = columns(_BEST_CLUE_NAMES) or columns(_CLUE_NAMES)
    known = _ANSWER_NAMES | _CLUE_NAMES | _OTHER_NAMES
    unknown = {column: name for column, name in enumerate(named) if name and name not in known}
    if answers and clues:
        return answers[0], clues[0]
    if clues:  # "Animal, Clue", but not the entry "clue, A help" nor "dos, back"
        first = min(unknown, default=len(named))
        sure = named[clues[0]] in _BEST_CLUE_NAMES | {"definition", "description", "translation"}
        return (first, clues[0]) if sure and first < clues[0] else None
    if not answers:
        return None
    if not unknown:  # "No, Word", but not the entry "word, mot"
        return (answers[0], None) if columns(_OTHER_NAMES) else None
    # "Word, Synonym", but not the entry "word, A unit of language"
    if named[answers[0]] in _WORD_NAMES and not any(" " in name for name in unknown.values()):
        return answers[0], min(unknown)
    return None
