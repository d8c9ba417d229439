-- A roster that was read from a file or a list, and has not joined a league.
CREATE TABLE imports (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id INTEGER NOT NULL,
    user_name TEXT NOT NULL,
    -- NULL if there is none that it could join.
    league_id INTEGER REFERENCES leagues ON DELETE CASCADE,
    -- Why there is none.
    obstacle TEXT NOT NULL,
    -- It waits for an arbitrator, and can no longer be changed.
    asked INTEGER NOT NULL DEFAULT 0,
    at INTEGER NOT NULL,
    saved TEXT NOT NULL
);
CREATE UNIQUE INDEX one_request_each ON imports (league_id, user_id) WHERE asked;
