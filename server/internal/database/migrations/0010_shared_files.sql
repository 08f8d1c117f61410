-- +goose Up
CREATE TABLE shared_files (
    id TEXT PRIMARY KEY,
    kind TEXT NOT NULL,
    name TEXT NOT NULL,
    bytes BIGINT NOT NULL,
    shared BIGINT NOT NULL,
    opened BIGINT NOT NULL,
    content TEXT NOT NULL
);
CREATE INDEX shared_files_by_use ON shared_files (opened, bytes);

CREATE TABLE removed_files (
    id TEXT PRIMARY KEY,
    removed BIGINT NOT NULL
);
