-- Ids are never reused, because old buttons carry them.
CREATE TABLE leagues (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    game TEXT NOT NULL,
    -- Where its rolls and results are posted.
    channel_id INTEGER NOT NULL,
    -- Its holders arbitrate, as do those with Manage Server.
    role_id INTEGER,
    season INTEGER NOT NULL DEFAULT 1,
    -- A JSON object of the settings that differ from the shipped ones.
    house TEXT NOT NULL DEFAULT '{}'
);

CREATE TABLE league_members (
    league_id INTEGER NOT NULL REFERENCES leagues ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    -- As it was when last seen, for charts and spreadsheets.
    name TEXT NOT NULL,
    dropped_out INTEGER NOT NULL DEFAULT 0,
    -- By an arbitrator, so they cannot join again by themselves.
    removed INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (league_id, user_id)
);

-- Name, faction, status and rating repeat what the saved roster says, so that lists need not open it.
CREATE TABLE rosters (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    league_id INTEGER NOT NULL REFERENCES leagues ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    key TEXT NOT NULL,
    name TEXT NOT NULL,
    faction TEXT NOT NULL,
    status TEXT NOT NULL,
    rating INTEGER NOT NULL,
    -- Goes up with every change.
    revision INTEGER NOT NULL DEFAULT 0,
    saved TEXT NOT NULL
);
CREATE INDEX rosters_by_league ON rosters (league_id, status);
CREATE UNIQUE INDEX one_roster_each ON rosters (league_id, user_id) WHERE status != 'disbanded';

CREATE TABLE ratings (
    id INTEGER PRIMARY KEY,
    roster_id INTEGER NOT NULL REFERENCES rosters ON DELETE CASCADE,
    -- Seconds since 1970.
    at INTEGER NOT NULL,
    rating INTEGER NOT NULL
);
CREATE INDEX ratings_by_roster ON ratings (roster_id);

CREATE TABLE history (
    id INTEGER PRIMARY KEY,
    roster_id INTEGER NOT NULL REFERENCES rosters ON DELETE CASCADE,
    -- The fighter or ship that it is about.
    member INTEGER,
    at INTEGER NOT NULL,
    event TEXT NOT NULL
);
CREATE INDEX history_by_roster ON history (roster_id, id);
CREATE INDEX history_by_member ON history (roster_id, member, id);

CREATE TABLE corrections (
    id INTEGER PRIMARY KEY,
    league_id INTEGER NOT NULL REFERENCES leagues ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    at INTEGER NOT NULL,
    text TEXT NOT NULL,
    reason TEXT NOT NULL
);
CREATE INDEX corrections_by_league ON corrections (league_id);
