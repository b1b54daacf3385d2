-- The renames also stop a process of the release before from touching any series.
ALTER TABLE series RENAME COLUMN notes TO state;
ALTER TABLE entrants RENAME COLUMN notes TO state;

-- games.live_for now also stays set on a member's latest game of a series.
UPDATE games SET live_for = (SELECT MAX(user_id) FROM players WHERE game_id = games.id)
WHERE mode IN ('race', 'survival', 'assignment')
    AND EXISTS (SELECT 1 FROM players WHERE game_id = games.id);

ALTER TABLE timers ADD COLUMN set_at BIGINT NOT NULL DEFAULT 0;
ALTER TABLE daily_results ADD COLUMN hinted INTEGER NOT NULL DEFAULT 0;

-- See storage/entry_marks.py.
CREATE TABLE entry_marks (
    occasion TEXT NOT NULL,
    mark INTEGER NOT NULL,
    expires_at BIGINT NOT NULL,
    PRIMARY KEY (occasion, mark)
);
CREATE INDEX entry_marks_by_expiry ON entry_marks (expires_at);

-- The last day for which a channel had its daily post or its game night. See storage/schedules.py.
CREATE TABLE schedules (
    channel_id BIGINT NOT NULL,
    kind TEXT NOT NULL,
    guild_id BIGINT NOT NULL,
    last_day TEXT NOT NULL,
    unplayed INTEGER NOT NULL DEFAULT 0,
    message_id BIGINT NOT NULL DEFAULT 0,
    is_first INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (channel_id, kind)
);
CREATE INDEX schedules_by_guild ON schedules (guild_id);

-- A guild_id in standings, earnings, names, last_uses, daily_results and the two tables below may
-- now be that of a chat between friends.

-- The days of a group's present streak: those on which someone there solved the daily puzzle.
CREATE TABLE group_days (
    guild_id BIGINT NOT NULL,
    day TEXT NOT NULL,
    PRIMARY KEY (guild_id, day)
);
INSERT INTO group_days (guild_id, day) SELECT DISTINCT guild_id, day FROM daily_results
WHERE guild_id > 0 AND won = 1 AND counts_from IS NOT NULL;

-- How many hosted games a member has won against another, as setter or solver.
CREATE TABLE duels (
    user_id BIGINT NOT NULL,
    guild_id BIGINT NOT NULL,
    rival_id BIGINT NOT NULL,
    wins INTEGER NOT NULL,
    PRIMARY KEY (user_id, guild_id, rival_id)
);
CREATE INDEX duels_by_guild ON duels (guild_id, rival_id);

-- The members who have chosen the plain board.
CREATE TABLE plain_readers (user_id BIGINT PRIMARY KEY);

-- daily_days has a bit for each weekday, with Monday's the lowest.
ALTER TABLE channels ADD COLUMN daily_days INTEGER NOT NULL DEFAULT 127;
ALTER TABLE channels ADD COLUMN ping_role BIGINT;
ALTER TABLE channels ADD COLUMN clues INTEGER NOT NULL DEFAULT 0;
