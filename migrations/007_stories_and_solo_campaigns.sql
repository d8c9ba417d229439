-- A battle's state as each turn began, compressed with zlib, for its replay and its story.
CREATE TABLE frames (
    battle_id INTEGER NOT NULL REFERENCES battles ON DELETE CASCADE,
    -- How many events came before it.
    after INTEGER NOT NULL,
    state BLOB NOT NULL,
    PRIMARY KEY (battle_id, after)
);

-- In a solo campaign: its one member, and the level at which the bot plays against them.
-- The bot's rivals are league members whose user ids are negative.
ALTER TABLE leagues ADD COLUMN solo_id INTEGER;
ALTER TABLE leagues ADD COLUMN level TEXT NOT NULL DEFAULT 'normal';
