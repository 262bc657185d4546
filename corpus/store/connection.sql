-- What a connection needs before it knows the file's format. See query.h for the form of this file.

-- name: configure
PRAGMA trusted_schema = OFF;
PRAGMA foreign_keys = ON;
PRAGMA synchronous = EXTRA;
PRAGMA cache_size = -16384;

-- name: begin_reading
BEGIN;

-- name: begin_writing
BEGIN IMMEDIATE;

-- name: commit
COMMIT;

-- name: rollback
ROLLBACK;

-- name: format
SELECT user_version, page_size FROM pragma_user_version, pragma_page_size;

-- name: broken_pages
SELECT integrity_check FROM pragma_integrity_check(1) WHERE integrity_check <> 'ok';
