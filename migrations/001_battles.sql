-- Ids are never reused, because old buttons carry them.
CREATE TABLE battles (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    game TEXT NOT NULL,
    scenario TEXT NOT NULL,
    channel_id INTEGER NOT NULL,
    -- Goes up with every change that makes a control stale.
    revision INTEGER NOT NULL DEFAULT 0,
    -- The side that play waits for; NULL once the battle is over.
    to_act INTEGER,
    undo_asked_by INTEGER,
    seed TEXT NOT NULL,
    dice_position INTEGER NOT NULL,
    state TEXT NOT NULL
);
CREATE INDEX battles_by_channel ON battles (channel_id);

-- Each side is held by a member or by one of the bot's players.
CREATE TABLE seats (
    battle_id INTEGER NOT NULL REFERENCES battles ON DELETE CASCADE,
    side INTEGER NOT NULL CHECK (side IN (0, 1)),
    user_id INTEGER,
    bot TEXT,
    -- Highest in the battle that this member played in last.
    recency INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (battle_id, side),
    CHECK ((user_id IS NULL) != (bot IS NULL))
);
CREATE INDEX seats_by_user ON seats (user_id, recency);

CREATE TABLE events (
    battle_id INTEGER NOT NULL REFERENCES battles ON DELETE CASCADE,
    number INTEGER NOT NULL,
    -- The revision that it led to; NULL for what no undo takes back.
    revision INTEGER,
    undone INTEGER NOT NULL DEFAULT 0,
    event TEXT NOT NULL,
    PRIMARY KEY (battle_id, number)
);

-- The state before each of the latest actions of a running battle, for undo.
CREATE TABLE snapshots (
    battle_id INTEGER NOT NULL REFERENCES battles ON DELETE CASCADE,
    -- The revision that the action led to.
    revision INTEGER NOT NULL,
    side INTEGER NOT NULL,
    free INTEGER NOT NULL,
    state TEXT NOT NULL,
    PRIMARY KEY (battle_id, revision)
);

-- How much of a battle its channel has been shown.
CREATE TABLE panels (
    battle_id INTEGER PRIMARY KEY REFERENCES battles ON DELETE CASCADE,
    message_id INTEGER,
    revision INTEGER,
    turn INTEGER,
    to_act INTEGER,
    report_from INTEGER NOT NULL,
    marks_from INTEGER NOT NULL
);

CREATE TABLE challenges (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    scenario TEXT NOT NULL,
    challenger_id INTEGER NOT NULL,
    challenged_id INTEGER NOT NULL,
    -- The side, force and deployment are the challenger's.
    side INTEGER NOT NULL CHECK (side IN (0, 1)),
    force TEXT NOT NULL,
    by_hand INTEGER NOT NULL,
    enemy TEXT NOT NULL,
    board TEXT
);

CREATE TABLE standing_orders (
    user_id INTEGER NOT NULL,
    game TEXT NOT NULL,
    order_id TEXT NOT NULL,
    choice TEXT NOT NULL,
    PRIMARY KEY (user_id, game, order_id)
);
