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

-- The last day for which a channel had its daily post or its game night.
CREATE TABLE schedules (
    channel_id BIGINT NOT NULL,
    kind TEXT NOT NULL,
    guild_id BIGINT NOT NULL,
    last_day TEXT NOT NULL,
    PRIMARY KEY (channel_id, kind)
);
CREATE INDEX schedules_by_guild ON schedules (guild_id);
