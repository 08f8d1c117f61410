-- +goose Up

-- One row. Nodes prove themselves to each other with the secret, and lock the row to take rooms over in turn.
CREATE TABLE cluster_state (
    one BIGINT PRIMARY KEY,
    secret BYTEA NOT NULL,
    takeovers BIGINT NOT NULL
);

-- A node renews all its leases by raising its batch number. Deleting its row ends them.
CREATE TABLE nodes (
    id TEXT PRIMARY KEY,
    url TEXT NOT NULL,
    batch BIGINT NOT NULL,
    rooms BIGINT NOT NULL,
    -- 0 while it takes no rooms.
    capacity BIGINT NOT NULL,
    sockets BIGINT NOT NULL
);

-- The open rooms. The fence rises with each new holder, and version is the last holder's simulation's.
CREATE TABLE rooms (
    code TEXT PRIMARY KEY,
    node TEXT REFERENCES nodes ON DELETE SET NULL,
    fence BIGINT NOT NULL,
    version BIGINT NOT NULL
);
CREATE INDEX rooms_by_node ON rooms (node);

CREATE TABLE room_parts (
    room TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE,
    part TEXT NOT NULL,
    data BYTEA NOT NULL,
    PRIMARY KEY (room, part)
);

CREATE TABLE records (
    id BIGINT PRIMARY KEY,
    room TEXT NOT NULL,
    -- Among its room's records.
    number BIGINT NOT NULL,
    -- Empty if the record cannot be read.
    match_id TEXT NOT NULL,
    state TEXT NOT NULL,
    -- These two are set at its end. The time is in Unix milliseconds.
    bytes BIGINT NOT NULL,
    ended BIGINT NOT NULL,
    counted BOOLEAN NOT NULL,
    -- How often in a row its match has been taken over and not played on.
    strikes BIGINT NOT NULL
);
CREATE INDEX records_by_room ON records (room, number);
CREATE INDEX records_by_match ON records (match_id);
CREATE INDEX records_by_age ON records (state, counted, ended);

-- A record's bytes from an offset on, and the fence that they were written under.
CREATE TABLE chunks (
    record_id BIGINT NOT NULL,
    start BIGINT NOT NULL,
    fence BIGINT NOT NULL,
    data BYTEA NOT NULL,
    PRIMARY KEY (record_id, start)
);
