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
    -- Whether the bot can be played at any time, and not only in a missing player's fixture.
    free_stand_ins INTEGER NOT NULL DEFAULT 1,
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
    -- On the board, they make their own set-up choices.
    by_hand INTEGER NOT NULL DEFAULT 0,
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

CREATE TABLE league_challenges (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    league_id INTEGER NOT NULL REFERENCES leagues ON DELETE CASCADE,
    challenger_id INTEGER NOT NULL,
    challenged_id INTEGER NOT NULL
);

-- First and second are challenger and challenged. A stand-in is second, with no user and no roster.
CREATE TABLE matches (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    league_id INTEGER NOT NULL REFERENCES leagues ON DELETE CASCADE,
    season INTEGER NOT NULL,
    -- 0 for a friendly.
    scores INTEGER NOT NULL,
    first_user INTEGER NOT NULL,
    second_user INTEGER,
    first_roster INTEGER NOT NULL,
    second_roster INTEGER,
    first_key TEXT NOT NULL,
    second_key TEXT NOT NULL,
    first_name TEXT NOT NULL,
    second_name TEXT NOT NULL,
    scenario TEXT NOT NULL,
    stage TEXT NOT NULL CHECK (stage IN ('before', 'ready', 'report', 'board', 'done', 'void')),
    -- What the standings go by: 0 for the first, 1 for the second and NULL for a draw.
    winner INTEGER,
    -- Goes up with every change that makes a control stale.
    revision INTEGER NOT NULL DEFAULT 0,
    battle_id INTEGER UNIQUE REFERENCES battles ON DELETE SET NULL,
    reporter_id INTEGER,
    at INTEGER NOT NULL,
    -- What `saved` was before the report that is under way.
    unreported TEXT,
    saved TEXT NOT NULL
);
CREATE INDEX matches_by_league ON matches (league_id);
CREATE INDEX running_matches ON matches (league_id, stage) WHERE stage NOT IN ('done', 'void');

-- A match's notes that its channel has yet to see.
CREATE TABLE match_news (
    id INTEGER PRIMARY KEY,
    match_id INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    event TEXT NOT NULL
);
CREATE INDEX news_by_match ON match_news (match_id);

CREATE TABLE match_panels (
    match_id INTEGER PRIMARY KEY REFERENCES matches ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,
    message_id INTEGER NOT NULL,
    revision INTEGER NOT NULL,
    -- The member whom it last asked something.
    asked_id INTEGER
);

-- Each roster as it was before its latest match, for as long as a void could put it back.
CREATE TABLE kept_rosters (
    roster_id INTEGER PRIMARY KEY REFERENCES rosters ON DELETE CASCADE,
    match_id INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    -- The last line of history from before the match.
    history_id INTEGER NOT NULL,
    saved TEXT NOT NULL
);

CREATE TABLE fixtures (
    id INTEGER PRIMARY KEY,
    league_id INTEGER NOT NULL REFERENCES leagues ON DELETE CASCADE,
    season INTEGER NOT NULL,
    round INTEGER NOT NULL,
    first_user INTEGER NOT NULL,
    -- NULL for a Swiss bye, which scores as a win.
    second_user INTEGER,
    -- The one whom an arbitrator lets the bot stand in for.
    absent_user INTEGER,
    match_id INTEGER REFERENCES matches ON DELETE SET NULL
);
CREATE INDEX fixtures_by_season ON fixtures (league_id, season);

-- Counted again from matches and byes whenever one changes, so that reading the table opens neither.
CREATE TABLE standings (
    league_id INTEGER NOT NULL REFERENCES leagues ON DELETE CASCADE,
    season INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    won INTEGER NOT NULL DEFAULT 0,
    drawn INTEGER NOT NULL DEFAULT 0,
    lost INTEGER NOT NULL DEFAULT 0,
    byes INTEGER NOT NULL DEFAULT 0,
    -- Filled in when the season ends.
    roster TEXT,
    faction TEXT,
    rating INTEGER,
    PRIMARY KEY (league_id, season, user_id)
);
