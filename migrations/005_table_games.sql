-- What the bot keeps for a game at a real table. Ids are never reused, because old buttons carry them.
CREATE TABLE table_games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL,
    channel_id INTEGER NOT NULL,
    keeper_id INTEGER NOT NULL,
    opponent_id INTEGER,
    revision INTEGER NOT NULL DEFAULT 0,
    seed TEXT NOT NULL,
    dice_position INTEGER NOT NULL,
    state TEXT NOT NULL,
    UNIQUE (kind, channel_id)
);

INSERT INTO sqlite_sequence (name, seq) SELECT 'table_games', seq FROM sqlite_sequence WHERE name = 'dens';
INSERT INTO table_games (id, kind, channel_id, keeper_id, opponent_id, revision, seed, dice_position, state)
SELECT id, 'den', channel_id, keeper_id, attacker_id, revision, seed, dice_position, state FROM dens;
DROP TABLE dens;
