-- For each table, NAME_out reads the source and NAME_in writes one of its rows here.
-- Where both have a key, the winner is the first by a total order on the rows' content. So neither
-- the order of merges nor a repeat can change the result.

-- name: cases_out
SELECT id, problem, expected, input FROM cases;

-- name: cases_in
INSERT INTO cases VALUES (?1, ?2, ?3, ?4) ON CONFLICT DO NOTHING;
SELECT printf('its case %.8s has the answer %d, but %d here; ''gridcheck replay --oracle'' tells which is right',
              id, ?3, expected)
FROM cases WHERE id = ?1 AND expected <> ?3;

-- name: versions_out
SELECT * FROM versions;

-- name: versions_in
INSERT INTO versions VALUES (?1, ?2, ?3, ?4, ?5, ?6)
ON CONFLICT DO UPDATE SET (git_commit, seen_at) = (?5, ?6)
WHERE (?5 IS NULL, ?6, quote(?5)) < (git_commit IS NULL, seen_at, quote(git_commit));

-- name: campaigns_out
SELECT * FROM campaigns;

-- name: campaigns_in
-- Two rows with one ID are one campaign at two moments; the later wins.
INSERT INTO campaigns VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15)
ON CONFLICT DO UPDATE
SET (budget, seconds, compared, screened, placements, outcome, started_at) =
    (?9, ?10, ?11, ?12, ?13, ?14, ?15)
WHERE (?14 <> 'running', ?10, ?11, ?12, ?13, ?14, ?9, ?15) >
      (outcome <> 'running', seconds, compared, screened, placements, outcome, budget, started_at);

-- name: progress_out
SELECT * FROM progress;

-- name: progress_in
INSERT INTO progress VALUES (?1, ?2, ?3, ?4) ON CONFLICT DO NOTHING;

-- name: findings_out
SELECT * FROM findings;

-- name: findings_in
-- Three parts are chosen apart: the first discovery, the smallest shrunk case, and a cause.
INSERT INTO findings
VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15, ?16, ?17, ?18, ?19)
ON CONFLICT DO UPDATE
SET (found_at, version, campaign, raw_placement, raw_expected, raw_got) = (?5, ?6, ?7, ?9, ?10, ?11)
WHERE (?5, ?6, quote(?7), quote(?9), ?10, quote(?11)) <
      (found_at, version, quote(campaign), quote(raw_placement), raw_expected, quote(raw_got));

UPDATE findings
SET (shrunk_case, shrunk_placement, shrunk_expected, shrunk_got, after_input, site, detail) =
    (?12, ?13, ?14, ?15, ?16, ?17, ?19)
FROM cases theirs, cases ours
WHERE findings.id = ?1 AND theirs.id = ?12 AND ours.id = shrunk_case
  AND (theirs.size, length(theirs.input), ?12 = raw_case, ?12, quote(?13), ?14, quote(?15),
       quote(?16), quote(?17), quote(?19)) <
      (ours.size, length(ours.input), shrunk_case = raw_case, shrunk_case, quote(shrunk_placement),
       shrunk_expected, quote(shrunk_got), quote(after_input), quote(site), quote(detail));

UPDATE findings SET cause = ?18 WHERE id = ?1 AND (cause IS NULL OR ?18 < cause);

-- name: replays_out
SELECT * FROM replays;

-- name: replays_in
INSERT INTO replays VALUES (?1, ?2, ?3, ?4) ON CONFLICT DO NOTHING;
