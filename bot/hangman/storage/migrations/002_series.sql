-- The rename also stops a process of the release before from touching any game.
DROP INDEX games_by_match;
ALTER TABLE games RENAME COLUMN match_id TO series_id;
CREATE INDEX games_by_series ON games (series_id) WHERE series_id <> 0;
ALTER TABLE games ADD COLUMN mode TEXT NOT NULL DEFAULT 'shared';
ALTER TABLE games ADD COLUMN deadline BIGINT NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN board_message BIGINT NOT NULL DEFAULT 0;
-- The member whose own game this is, for as long as it is live.
ALTER TABLE games ADD COLUMN live_for BIGINT NOT NULL DEFAULT 0;
CREATE INDEX games_by_owner ON games (live_for, channel_id) WHERE live_for <> 0;

-- A match, race, survival run or assignment. setup and notes are JSON.
CREATE TABLE series (
    id BIGINT PRIMARY KEY,
    mode TEXT NOT NULL,
    seat TEXT UNIQUE,
    guild_id BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    starter BIGINT NOT NULL,
    setup TEXT NOT NULL,
    notes TEXT NOT NULL,
    deadline BIGINT NOT NULL,
    ended INTEGER NOT NULL,
    post_token TEXT NOT NULL,
    post_at BIGINT NOT NULL,
    post_message BIGINT NOT NULL,
    expires_at BIGINT NOT NULL
);
CREATE INDEX series_by_guild ON series (guild_id, mode);
CREATE INDEX series_by_starter ON series (starter);
CREATE INDEX series_by_expiry ON series (expires_at);

CREATE TABLE entrants (
    series_id BIGINT NOT NULL REFERENCES series (id) ON DELETE CASCADE,
    user_id BIGINT NOT NULL,
    guild_id BIGINT NOT NULL,
    team INTEGER NOT NULL,
    solved INTEGER NOT NULL,
    misses INTEGER NOT NULL,
    seconds BIGINT NOT NULL,
    finished INTEGER NOT NULL,
    notes TEXT NOT NULL,
    PRIMARY KEY (series_id, user_id)
);
CREATE INDEX entrants_by_user ON entrants (user_id);
CREATE INDEX entrants_by_guild ON entrants (guild_id);

-- ready_ms is in milliseconds. model/timer.py explains the columns.
CREATE TABLE timers (
    kind TEXT NOT NULL,
    subject BIGINT NOT NULL,
    guild_id BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    due_at BIGINT NOT NULL,
    detail TEXT NOT NULL,
    ready_ms BIGINT NOT NULL,
    changes INTEGER NOT NULL,
    scheduled INTEGER NOT NULL,
    PRIMARY KEY (kind, subject)
);
CREATE INDEX timers_by_time ON timers (scheduled, ready_ms);
CREATE INDEX timers_by_guild ON timers (guild_id);

-- When the next call that counts towards Discord's global limit may be made, in milliseconds.
CREATE TABLE pacing (
    id INTEGER PRIMARY KEY,
    next_ms BIGINT NOT NULL
);

-- NULL is the default.
CREATE TABLE channels (
    channel_id BIGINT PRIMARY KEY,
    guild_id BIGINT NOT NULL,
    parent_id BIGINT NOT NULL,
    locale TEXT NOT NULL,
    paused TEXT,
    paused_at BIGINT NOT NULL,
    autoplay INTEGER NOT NULL,
    typed INTEGER NOT NULL,
    daily_post INTEGER,
    game_night INTEGER,
    language TEXT,
    pack TEXT,
    difficulty TEXT,
    lives INTEGER
);
CREATE INDEX channels_by_guild ON channels (guild_id);
ALTER TABLE settings ADD COLUMN teacher_role BIGINT;

-- The last display name that a member had while playing on a server.
CREATE TABLE names (
    user_id BIGINT NOT NULL,
    guild_id BIGINT NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (user_id, guild_id)
);
CREATE INDEX names_by_guild ON names (guild_id);

-- When a server last changed anything, to the day. Some never say that they have gone.
CREATE TABLE last_uses (
    guild_id BIGINT PRIMARY KEY,
    at BIGINT NOT NULL
);
CREATE INDEX last_uses_by_time ON last_uses (at);

-- The answers that have lately earned a player points.
CREATE TABLE earnings (
    user_id BIGINT NOT NULL,
    guild_id BIGINT NOT NULL,
    answer TEXT NOT NULL,
    at BIGINT NOT NULL,
    PRIMARY KEY (user_id, guild_id, answer)
);
CREATE INDEX earnings_by_guild ON earnings (guild_id);
CREATE INDEX earnings_by_time ON earnings (at);

ALTER TABLE results ADD COLUMN tallied INTEGER NOT NULL DEFAULT 1;
CREATE INDEX results_by_time ON results (at);

-- Running totals of wins against the bot, by their misses.
CREATE TABLE win_counts (
    user_id BIGINT NOT NULL,
    guild_id BIGINT NOT NULL,
    misses INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    PRIMARY KEY (user_id, guild_id, misses)
);
CREATE INDEX win_counts_by_guild ON win_counts (guild_id);
INSERT INTO win_counts (user_id, guild_id, misses, wins)
SELECT user_id, guild_id, misses, COUNT(*) FROM results WHERE mode = 'bot' AND won = 1
GROUP BY user_id, guild_id, misses;

-- A period may now follow 'survival:', and then its points are the longest run. NULL is all time.
ALTER TABLE standings ADD COLUMN begun_at BIGINT;
UPDATE standings SET begun_at = (SELECT MAX(at) FROM results) WHERE period <> 'all';
CREATE INDEX standings_by_age ON standings (begun_at) WHERE begun_at IS NOT NULL;

-- A result outlives its server, as guild_id 0, since the streak is the member's own.
ALTER TABLE daily_results ADD COLUMN counts_from BIGINT DEFAULT 0;
ALTER TABLE daily_results ADD COLUMN zone TEXT NOT NULL DEFAULT '';

-- A member's streak as it stood after a day whose results have been pruned.
CREATE TABLE daily_runs (
    user_id BIGINT PRIMARY KEY,
    day TEXT NOT NULL,
    length INTEGER NOT NULL,
    best INTEGER NOT NULL
);

ALTER TABLE packs ADD COLUMN revision BIGINT NOT NULL DEFAULT 1;

-- A pack as it was before its last change. The id is of that change.
CREATE TABLE pack_backups (
    guild_id BIGINT NOT NULL,
    folded_name TEXT NOT NULL,
    id BIGINT NOT NULL,
    replaced_by BIGINT NOT NULL,
    was_default INTEGER NOT NULL,
    name TEXT NOT NULL,
    language TEXT NOT NULL,
    size INTEGER NOT NULL,
    at BIGINT NOT NULL,
    entries TEXT NOT NULL,
    PRIMARY KEY (guild_id, folded_name)
);
CREATE INDEX pack_backups_by_time ON pack_backups (at);

-- The last list given for a pack, while it may still be read differently. data is Base64.
CREATE TABLE uploads (
    guild_id BIGINT NOT NULL,
    folded_name TEXT NOT NULL,
    id BIGINT NOT NULL,
    name TEXT NOT NULL,
    language TEXT NOT NULL,
    revision BIGINT NOT NULL,
    filename TEXT,
    at BIGINT NOT NULL,
    saved INTEGER NOT NULL,
    data TEXT NOT NULL,
    PRIMARY KEY (guild_id, folded_name)
);
CREATE INDEX uploads_by_time ON uploads (at);
