-- Every time here is in seconds since 1970.

-- When a member may be pinged. One with no row has the defaults.
CREATE TABLE habits (
    user_id INTEGER PRIMARY KEY,
    pings INTEGER NOT NULL,
    -- 0 for no reminders.
    remind_hours INTEGER NOT NULL,
    -- Empty until they give one.
    zone TEXT NOT NULL,
    -- Minutes after their midnight; equal if they have no quiet hours.
    quiet_from INTEGER NOT NULL,
    quiet_until INTEGER NOT NULL
);

CREATE TABLE absences (
    user_id INTEGER NOT NULL,
    starts INTEGER NOT NULL,
    ends INTEGER NOT NULL,
    PRIMARY KEY (user_id, starts)
);

CREATE TABLE deadlines (
    league_id INTEGER PRIMARY KEY REFERENCES leagues ON DELETE CASCADE,
    hours INTEGER NOT NULL,
    forfeits INTEGER NOT NULL,
    -- For each player in each battle.
    away_days INTEGER NOT NULL,
    -- No turn is timed from earlier than this.
    set_at INTEGER NOT NULL
);

-- A running battle's latest wait for each of its members. bot/post/waits.py explains the columns.
CREATE TABLE waits (
    battle_id INTEGER NOT NULL REFERENCES battles ON DELETE CASCADE,
    side INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    turn INTEGER,
    since INTEGER NOT NULL,
    left_at INTEGER,
    unread_from INTEGER NOT NULL DEFAULT 0,
    harms TEXT NOT NULL DEFAULT '{}',
    seen_at INTEGER NOT NULL DEFAULT 0,
    seen_turn INTEGER,
    away_used INTEGER NOT NULL DEFAULT 0,
    told_at INTEGER,
    reminders INTEGER NOT NULL DEFAULT 0,
    reprieve INTEGER NOT NULL DEFAULT 0,
    call TEXT NOT NULL DEFAULT '',
    owed INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (battle_id, side)
);
CREATE INDEX waits_by_user ON waits (user_id);

INSERT INTO waits (battle_id, side, user_id, turn, since, told_at, unread_from)
SELECT id, side, user_id, json_extract(state, '$.turn'), strftime('%s', 'now'), strftime('%s', 'now'),
    (SELECT count(*) FROM events WHERE events.battle_id = battles.id)
FROM battles JOIN seats ON battle_id = id AND side = to_act WHERE user_id > 0;

-- `wait` is the next ping or the deadline; `post` tries again to show the channel what it has missed.
CREATE TABLE timers (
    battle_id INTEGER NOT NULL REFERENCES battles ON DELETE CASCADE,
    kind TEXT NOT NULL CHECK (kind IN ('wait', 'post')),
    due INTEGER NOT NULL,
    tries INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (battle_id, kind)
);
CREATE INDEX timers_by_due ON timers (due);

-- The channel that a battle began in, which takes it back if its thread is deleted.
ALTER TABLE battles ADD COLUMN home_id INTEGER;

-- Where each challenge was posted.
ALTER TABLE challenges ADD COLUMN channel_id INTEGER;
ALTER TABLE challenges ADD COLUMN message_id INTEGER;
ALTER TABLE league_challenges ADD COLUMN channel_id INTEGER;
ALTER TABLE league_challenges ADD COLUMN message_id INTEGER;
