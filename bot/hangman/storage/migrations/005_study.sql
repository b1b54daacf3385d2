-- The guild_id of packs, pack_backups and uploads may now be the id of a member, for their own lists.
-- Without this index, SQLite reads past all of a pack's entries to reach its revision.
CREATE INDEX packs_listed ON packs (guild_id, name, language, size, revision);

-- The lists and packs that a member studies. model/study.py explains the columns.
CREATE TABLE study_decks (
    user_id BIGINT NOT NULL,
    deck TEXT NOT NULL,
    title TEXT NOT NULL,
    language TEXT NOT NULL,
    revision BIGINT NOT NULL,
    has_more INTEGER NOT NULL,
    chosen_by BIGINT NOT NULL,
    PRIMARY KEY (user_id, deck)
);

-- A member's own copy of each word of their decks. puzzle and card are JSON.
-- A new word has a place in its deck, and any other has a due_at. One that has been taken out of
-- its deck keeps its progress for a while from dropped_at, in case it is put back.
CREATE TABLE study_words (
    user_id BIGINT NOT NULL,
    deck TEXT NOT NULL,
    answer TEXT NOT NULL,
    language TEXT NOT NULL,
    puzzle TEXT NOT NULL,
    place INTEGER,
    due_at BIGINT,
    card TEXT,
    reviews INTEGER NOT NULL DEFAULT 0,
    started_at BIGINT,
    dropped_at BIGINT,
    PRIMARY KEY (user_id, deck, answer)
);
CREATE INDEX study_words_new ON study_words (user_id, deck, place) WHERE place IS NOT NULL;
CREATE INDEX study_words_due ON study_words (user_id, due_at)
WHERE due_at IS NOT NULL AND dropped_at IS NULL;
CREATE INDEX study_words_due_in_deck ON study_words (user_id, deck, due_at)
WHERE due_at IS NOT NULL AND dropped_at IS NULL;
CREATE INDEX study_words_due_in_language ON study_words (user_id, language, due_at)
WHERE due_at IS NOT NULL AND dropped_at IS NULL;
CREATE INDEX study_words_started ON study_words (user_id, started_at) WHERE started_at IS NOT NULL;
CREATE INDEX study_words_dropped ON study_words (dropped_at) WHERE dropped_at IS NOT NULL;
