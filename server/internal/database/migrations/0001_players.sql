-- +goose Up

-- An id is the 16 hexadecimal digits of a player id. Times are Unix seconds.
CREATE TABLE players (
    id TEXT PRIMARY KEY,
    public_key BYTEA NOT NULL,
    name TEXT NOT NULL,
    -- The operator has chosen the name, and the player cannot change it.
    name_fixed BOOLEAN NOT NULL DEFAULT FALSE,
    -- The server's name in the key's first proof.
    host TEXT NOT NULL DEFAULT '',
    joined BIGINT NOT NULL,
    seen BIGINT NOT NULL DEFAULT 0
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

-- Those who have been deleted, so that an earlier match that is entered later does not name them.
CREATE TABLE erased (
    player TEXT PRIMARY KEY,
    since BIGINT NOT NULL
);

-- One row, which tells this server's challenges from another's.
CREATE TABLE server (
    one BIGINT PRIMARY KEY,
    id TEXT NOT NULL
);

CREATE TABLE spent_challenges (
    challenge TEXT PRIMARY KEY,
    issued BIGINT NOT NULL
);
