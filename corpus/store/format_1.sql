-- Every key derives from content, so databases from different machines can be merged.
-- Times are UTC in ISO 8601 with microseconds, which sorts as text.
PRAGMA application_id = 0x47726964; -- "Grid"

CREATE TABLE cases (
  id       TEXT NOT NULL PRIMARY KEY, -- hash of problem and input
  problem  TEXT NOT NULL,
  expected INTEGER NOT NULL,          -- the oracle's answer
  input    TEXT NOT NULL,             -- the judge's text
  size     INTEGER AS (CAST(input AS INTEGER) * CAST(substr(input, instr(input, ' ')) AS INTEGER))
);

CREATE TABLE versions (
  id          TEXT NOT NULL PRIMARY KEY, -- hash of the next three
  problem     TEXT NOT NULL,
  candidate   TEXT NOT NULL,
  source_hash TEXT NOT NULL,
  git_commit  TEXT,                      -- the first one that it was seen in
  seen_at     TEXT NOT NULL
);

CREATE TABLE campaigns (
  id         TEXT NOT NULL PRIMARY KEY,
  command    TEXT NOT NULL,
  problem    TEXT NOT NULL,
  engine     TEXT NOT NULL,
  candidate  TEXT NOT NULL,
  host       TEXT NOT NULL,
  shard      TEXT,
  seed       TEXT NOT NULL, -- decimal, since INTEGER cannot hold all 64-bit seeds
  budget     REAL NOT NULL,
  seconds    REAL NOT NULL,
  compared   INTEGER NOT NULL,
  screened   INTEGER NOT NULL,
  placements INTEGER NOT NULL,
  outcome    TEXT NOT NULL,
  started_at TEXT NOT NULL
);

CREATE TABLE progress (
  campaign TEXT NOT NULL REFERENCES campaigns,
  seconds  REAL NOT NULL,
  compared INTEGER NOT NULL,
  features INTEGER NOT NULL,
  PRIMARY KEY (campaign, seconds, compared, features)
) WITHOUT ROWID;

CREATE TABLE findings (
  id               TEXT NOT NULL PRIMARY KEY, -- hash of problem, candidate, kind and raw_case
  problem          TEXT NOT NULL,
  candidate        TEXT NOT NULL,
  kind             TEXT NOT NULL,
  found_at         TEXT NOT NULL,
  version          TEXT NOT NULL REFERENCES versions,
  campaign         TEXT,
  raw_case         TEXT NOT NULL REFERENCES cases,
  raw_placement    TEXT,
  raw_expected     INTEGER NOT NULL,
  raw_got          TEXT,
  shrunk_case      TEXT NOT NULL REFERENCES cases,
  shrunk_placement TEXT,
  shrunk_expected  INTEGER NOT NULL,
  shrunk_got       TEXT,
  after_input      TEXT, -- a case that must run first in the same process
  site             TEXT,
  cause            TEXT,
  detail           TEXT
);
CREATE INDEX findings_by_raw_case ON findings (raw_case);
CREATE INDEX findings_by_shrunk_case ON findings (shrunk_case);

-- The key is the order of a history. Where two machines tie, the failure comes last.
CREATE TABLE replays (
  finding TEXT NOT NULL REFERENCES findings ON DELETE CASCADE,
  at      TEXT NOT NULL,
  result  TEXT NOT NULL CHECK (result IN ('passed', 'failed')),
  version TEXT NOT NULL REFERENCES versions,
  PRIMARY KEY (finding, at, result DESC, version)
) WITHOUT ROWID;

-- Each finding with its status, and the version in which it took that status.
CREATE VIEW finding_status AS
WITH latest AS (
  SELECT id, problem, candidate, kind, site, cause, raw_case, shrunk_case, found_at,
         (SELECT max(at) FROM replays WHERE finding = id AND result = 'passed') AS passed_at,
         (SELECT max(at) FROM replays WHERE finding = id AND result = 'failed') AS failed_at
  FROM findings)
SELECT id, problem, candidate, kind, site, cause, raw_case, shrunk_case, found_at,
       CASE WHEN passed_at IS NULL THEN 'open'
            WHEN passed_at > failed_at THEN 'fixed'
            ELSE 'regressed' END AS status,
       (SELECT version FROM replays
        WHERE finding = id
          AND CASE WHEN passed_at > failed_at THEN at > failed_at
                   ELSE result = 'failed' AND at >= ifnull(passed_at, '') END
        ORDER BY at, version LIMIT 1) AS since
FROM latest;

-- Each group with its worst status and its smallest case.
CREATE VIEW finding_groups AS
SELECT problem, candidate, kind, site, cause, count(*) AS findings,
       CASE WHEN max(status = 'regressed') THEN 'regressed'
            WHEN max(status = 'open') THEN 'open'
            ELSE 'fixed' END AS status,
       smallest_case
FROM (SELECT f.*, first_value(c.id) OVER (PARTITION BY f.problem, candidate, kind, site, cause
                                          ORDER BY c.size, f.found_at, c.id) AS smallest_case
      FROM finding_status f JOIN cases c ON c.id = f.shrunk_case)
GROUP BY problem, candidate, kind, site, cause;
