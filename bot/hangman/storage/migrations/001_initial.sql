-- Times are Unix seconds. A guild_id of 0 means direct messages, and -1 the terminal.

CREATE TABLE schema_version (version INTEGER NOT NULL);
INSERT INTO schema_version VALUES (0);

-- A game's id is that of the interaction that started it. It keeps its seat (a channel, or one
-- player's daily puzzle) until the next game takes it. setup and progress are JSON.
CREATE TABLE games (
    id BIGINT PRIMARY KEY,
    seat TEXT UNIQUE,
    guild_id BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    match_id BIGINT NOT NULL,
    setup TEXT NOT NULL,
    progress TEXT NOT NULL,
    version INTEGER NOT NULL,
    active_at BIGINT NOT NULL,
    board INTEGER NOT NULL,
    board_token TEXT NOT NULL,
    board_at BIGINT NOT NULL,
    expires_at BIGINT NOT NULL
);
CREATE INDEX games_by_guild ON games (guild_id);
CREATE INDEX games_by_match ON games (match_id) WHERE match_id <> 0;
CREATE INDEX games_by_expiry ON games (expires_at);

-- Which games name a member, so that they can be forgotten.
CREATE TABLE players (
    game_id BIGINT NOT NULL REFERENCES games (id) ON DELETE CASCADE,
    user_id BIGINT NOT NULL,
    PRIMARY KEY (game_id, user_id)
);
CREATE INDEX players_by_user ON players (user_id);

-- Interactions that have been acted on, so that a second delivery does nothing.
CREATE TABLE interactions (
    id BIGINT PRIMARY KEY,
    at BIGINT NOT NULL
);

-- The answers that a channel has had. The owner is its server, or in direct messages the player.
CREATE TABLE seen (
    channel_id BIGINT NOT NULL,
    answer TEXT NOT NULL,
    owner_id BIGINT NOT NULL,
    PRIMARY KEY (channel_id, answer)
);
CREATE INDEX seen_by_owner ON seen (owner_id);

CREATE TABLE results (
    game_id BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    guild_id BIGINT NOT NULL,
    mode TEXT NOT NULL,
    won INTEGER NOT NULL,
    misses INTEGER NOT NULL,
    points INTEGER NOT NULL,
    at BIGINT NOT NULL,
    PRIMARY KEY (game_id, user_id)
);
CREATE INDEX results_by_user ON results (user_id, guild_id, mode, won, misses);
CREATE INDEX results_by_guild ON results (guild_id, at);

-- Running totals of results. The user_id 0 holds a server's own, counted once a game.
CREATE TABLE tallies (
    guild_id BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    mode TEXT NOT NULL,
    wins INTEGER NOT NULL,
    losses INTEGER NOT NULL,
    streak INTEGER NOT NULL,
    best_streak INTEGER NOT NULL,
    PRIMARY KEY (guild_id, user_id, mode)
);
CREATE INDEX tallies_by_user ON tallies (user_id);

-- Running totals of points. A period is 'all', a week (2027-W05) or a month (2027-02).
CREATE TABLE standings (
    guild_id BIGINT NOT NULL,
    period TEXT NOT NULL,
    user_id BIGINT NOT NULL,
    points BIGINT NOT NULL,
    PRIMARY KEY (user_id, guild_id, period)
);
CREATE INDEX standings_by_rank ON standings (guild_id, period, points DESC, user_id);

-- The guild_id is 0 but for the stand-in of a server that has blocked the day's answer.
CREATE TABLE daily_puzzles (
    language TEXT NOT NULL,
    day TEXT NOT NULL,
    guild_id BIGINT NOT NULL,
    puzzle TEXT NOT NULL,
    PRIMARY KEY (language, day, guild_id)
);

CREATE TABLE daily_results (
    user_id BIGINT NOT NULL,
    day TEXT NOT NULL,
    language TEXT NOT NULL,
    guild_id BIGINT NOT NULL,
    won INTEGER NOT NULL,
    misses INTEGER NOT NULL,
    PRIMARY KEY (user_id, day, language)
);
CREATE INDEX daily_results_by_guild ON daily_results (guild_id, day);

-- The words with which a player has beaten the solver.
CREATE TABLE winning_words (
    user_id BIGINT NOT NULL,
    words TEXT NOT NULL,
    PRIMARY KEY (user_id, words)
);

-- NULL is the default.
CREATE TABLE settings (
    guild_id BIGINT PRIMARY KEY,
    language TEXT,
    rules TEXT,
    pack TEXT,
    lives INTEGER,
    timezone TEXT NOT NULL,
    miss_cap INTEGER NOT NULL,
    drawing TEXT NOT NULL
);

-- entries is JSON, and one value so that an import never keeps other channels waiting.
CREATE TABLE packs (
    guild_id BIGINT NOT NULL,
    folded_name TEXT NOT NULL,
    name TEXT NOT NULL,
    language TEXT NOT NULL,
    size INTEGER NOT NULL,
    entries TEXT NOT NULL,
    PRIMARY KEY (guild_id, folded_name)
);

CREATE TABLE blocked_words (
    guild_id BIGINT NOT NULL,
    word TEXT NOT NULL,
    PRIMARY KEY (guild_id, word)
);

-- The servers that the bot has been a member of, and when it was removed.
CREATE TABLE installs (
    guild_id BIGINT PRIMARY KEY,
    removed_at BIGINT
);

-- When each of Discord's rate-limit buckets last started a session, in milliseconds.
CREATE TABLE identifies (
    bucket INTEGER PRIMARY KEY,
    at BIGINT NOT NULL
);
