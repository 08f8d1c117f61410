-- +goose Up

-- A knockout, or an organiser's series.
CREATE TABLE cups (
    id TEXT PRIMARY KEY,
    organiser TEXT REFERENCES players ON DELETE SET NULL,
    state TEXT NOT NULL,
    listed BOOLEAN NOT NULL,
    -- When an order or a result last changed it.
    changed BIGINT NOT NULL,
    -- When a server is next to look after it, or NULL.
    due BIGINT,
    -- Its terms, bracket and open rooms, as JSON with a version.
    plan TEXT NOT NULL
);
CREATE INDEX cups_by_due ON cups (due);
CREATE INDEX cups_by_state ON cups (listed, state, changed);
CREATE INDEX cups_by_organiser ON cups (organiser);

CREATE TABLE cup_seats (
    cup TEXT NOT NULL REFERENCES cups ON DELETE CASCADE,
    seat BIGINT NOT NULL,
    player TEXT REFERENCES players ON DELETE SET NULL,
    invitation TEXT NOT NULL,
    gone BOOLEAN NOT NULL,
    PRIMARY KEY (cup, seat)
);
CREATE INDEX cup_seats_by_player ON cup_seats (player);
