-- A Spyrer den at a real table. Ids are never reused, because old buttons carry them.
CREATE TABLE dens (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    channel_id INTEGER NOT NULL UNIQUE,
    keeper_id INTEGER NOT NULL,
    attacker_id INTEGER,
    revision INTEGER NOT NULL DEFAULT 0,
    seed TEXT NOT NULL,
    dice_position INTEGER NOT NULL,
    state TEXT NOT NULL
);
