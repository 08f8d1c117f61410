-- +goose Up

-- Who is looking for a quick match. Times are Unix milliseconds; package quick explains the columns.
CREATE TABLE tickets (
    player TEXT PRIMARY KEY,
    public_key BYTEA NOT NULL,
    name TEXT NOT NULL,
    rating DOUBLE PRECISION NOT NULL,
    deviation DOUBLE PRECISION NOT NULL,
    search BIGINT NOT NULL,
    holder BIGINT NOT NULL,
    mode TEXT NOT NULL,
    party TEXT NOT NULL,
    level BIGINT NOT NULL,
    faction TEXT NOT NULL,
    vetoes TEXT NOT NULL,
    stage TEXT NOT NULL,
    since BIGINT NOT NULL,
    seen BIGINT NOT NULL,
    due BIGINT NOT NULL,
    offer BIGINT NOT NULL,
    team BIGINT NOT NULL,
    room TEXT NOT NULL
);

-- One row, which each pass over the tickets writes first, so that servers take turns.
CREATE TABLE ticket_passes (
    one BIGINT PRIMARY KEY,
    began BIGINT NOT NULL
);
