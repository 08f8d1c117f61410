-- +goose Up

-- An id is the 16 hexadecimal digits of a player id. Times are Unix seconds.
CREATE TABLE players (
    id TEXT PRIMARY KEY,
    public_key BYTEA NOT NULL,
    name TEXT NOT NULL,
    -- The operator has chosen the name, and the player cannot change it.
    name_fixed BOOLEAN NOT NULL DEFAULT FALSE,
    joined BIGINT NOT NULL
);

-- The skeletons of each owned name: a name is taken if any of its own is here.
CREATE TABLE name_looks (
    look TEXT PRIMARY KEY,
    player TEXT NOT NULL REFERENCES players ON DELETE CASCADE
);
CREATE INDEX name_looks_by_player ON name_looks (player);

-- A ban outlasts its player's row.
CREATE TABLE bans (
    player TEXT PRIMARY KEY,
    reason TEXT NOT NULL,
    since BIGINT NOT NULL
);

CREATE TABLE blocks (
    player TEXT NOT NULL REFERENCES players ON DELETE CASCADE,
    blocked TEXT NOT NULL,
    PRIMARY KEY (player, blocked)
);
