-- Telegram did not vouch for them as a member, and no admin has admitted them. Pupils who are known already stay.
ALTER TABLE members ADD is_guest INTEGER NOT NULL DEFAULT 0;

-- All that outlives /forget, and only until the set closes.
CREATE TABLE kept_hints (
    puzzle INTEGER NOT NULL REFERENCES puzzles ON DELETE CASCADE,
    person INTEGER NOT NULL,
    hint_kinds TEXT NOT NULL,
    PRIMARY KEY (puzzle, person)
) WITHOUT ROWID;
