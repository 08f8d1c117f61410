-- +goose Up

-- Each map that has been played, at one pixel a cell, by its hash.
CREATE TABLE terrains (
    id TEXT PRIMARY KEY,
    png BYTEA NOT NULL
);

-- A row is never deleted: that it is here keeps its match from being counted again.
CREATE TABLE matches (
    id TEXT PRIMARY KEY,
    started BIGINT NOT NULL,
    ticks BIGINT NOT NULL,
    ending TEXT NOT NULL,
    winner BIGINT NOT NULL,
    listed BOOLEAN NOT NULL,
    tag TEXT NOT NULL,
    queue TEXT NOT NULL,
    map TEXT NOT NULL,
    terrain TEXT NOT NULL,
    appeal BIGINT NOT NULL
);
CREATE INDEX matches_by_time ON matches (listed, started, id);
CREATE INDEX matches_by_tag ON matches (tag, started, id);

CREATE TABLE seats (
    match_id TEXT NOT NULL REFERENCES matches,
    seat BIGINT NOT NULL,
    -- Empty for a bot, a guest, or a player who has been deleted.
    player TEXT NOT NULL,
    name TEXT NOT NULL,
    bot TEXT NOT NULL,
    faction TEXT NOT NULL,
    team BIGINT NOT NULL,
    colour BIGINT NOT NULL,
    start_x BIGINT NOT NULL,
    start_y BIGINT NOT NULL,
    presence TEXT NOT NULL,
    -- The rating before the match and what the match did to it, or zeros if it was not rated.
    rating DOUBLE PRECISION NOT NULL,
    deviation DOUBLE PRECISION NOT NULL,
    change DOUBLE PRECISION NOT NULL,
    -- As in the match, so that a history is one range of an index.
    listed BOOLEAN NOT NULL,
    started BIGINT NOT NULL,
    PRIMARY KEY (match_id, seat)
);
CREATE INDEX seats_by_player ON seats (player, listed, started, match_id);

CREATE TABLE ratings (
    player TEXT NOT NULL,
    queue TEXT NOT NULL,
    rating DOUBLE PRECISION NOT NULL,
    deviation DOUBLE PRECISION NOT NULL,
    volatility DOUBLE PRECISION NOT NULL,
    wins BIGINT NOT NULL,
    losses BIGINT NOT NULL,
    played BIGINT NOT NULL,
    PRIMARY KEY (player, queue)
);
CREATE INDEX ratings_by_rank ON ratings (queue, rating, player);
