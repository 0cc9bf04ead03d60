
-- A prompt is the data of a button, with the words that were said. The four things in `memos` each get their place.
ALTER TABLE prompts RENAME TO old_prompts;
CREATE TABLE prompts (
    turn INTEGER PRIMARY KEY,
    chat INTEGER NOT NULL,
    person INTEGER NOT NULL,
    key TEXT NOT NULL,                      -- '' for what the person was last asked
    awaits TEXT NOT NULL,
    button TEXT NOT NULL,
    message INTEGER,
    asked INTEGER NOT NULL,
    UNIQUE (chat, person, key)
);
CREATE TABLE effects (
    turn INTEGER PRIMARY KEY,
    chat INTEGER NOT NULL,
    message INTEGER NOT NULL,
    person INTEGER NOT NULL,
    written INTEGER NOT NULL,
    kind TEXT,
    id INTEGER,
    before TEXT NOT NULL DEFAULT '[]',
    after TEXT NOT NULL DEFAULT '[]',
    was_attempt INTEGER NOT NULL DEFAULT 0,
    awaits TEXT,
    button TEXT,
    added TEXT NOT NULL DEFAULT '',
    UNIQUE (chat, message)
);
CREATE TABLE sent_tasks (
    turn INTEGER PRIMARY KEY,
    chat INTEGER NOT NULL,
    person INTEGER NOT NULL,
    question TEXT NOT NULL,
    sent INTEGER NOT NULL,
    UNIQUE (person, chat)
);
CREATE TEMP TABLE asked AS
    SELECT *, CASE WHEN instr(command, '|') THEN 'time' WHEN command = 'homework' THEN 'puzzles'
        WHEN command NOT NULL THEN 'squares' END AS awaits,
        CASE WHEN instr(command, '|') THEN command
        WHEN command = 'homework'
            THEN '1|hw|' || coalesce((SELECT id FROM drafts WHERE person = old.person ORDER BY turn DESC), 0) || '|main'
        ELSE '1|pick|' || command || '|0|' || coalesce(first_tap || '|', '') || question END AS button
    FROM (
        SELECT NULL AS memo, chat, person, command, question, first_tap, picker, asked FROM old_prompts
        UNION ALL SELECT message, NULL, person, command, question, NULL, NULL, written FROM memos WHERE command NOT NULL
    ) AS old;
INSERT INTO prompts
    SELECT NULL, chat, person, '', awaits, button, picker, asked FROM asked WHERE memo IS NULL ORDER BY asked;
INSERT INTO prompts
    SELECT NULL, CAST(message AS INTEGER), person, substr(message, instr(message, '/aside/') + 7), 'detail',
        '1|unfinished|' || substr(text, 2, instr(text, ' ') - 2) || '|' || json_extract(question, '$.date') || '|'
            || coalesce(json_extract(question, '$.reply_to'), '') || '|' || iif(instr(about, '|'), '', about) || '|'
            || replace(substr(text, instr(text, ' ')), '|', ';'),
        json_extract(question, '$.message_id'), written
    FROM (
        SELECT *, json_extract(question, '$.text') AS text, coalesce(json_extract(question, '$.about'), '') AS about
        FROM memos WHERE message LIKE '%/aside/%'
    );
REPLACE INTO effects
    SELECT NULL, CAST(message AS INTEGER), CAST(substr(message, instr(message, '/') + 1) AS INTEGER), memos.person,
        written, kind, id, before, after, was_attempt, awaits, button, ''
    FROM memos LEFT JOIN asked ON memo = message WHERE message NOT LIKE '%/%/%' ORDER BY written;
INSERT INTO effects (chat, message, person, written, added)
    SELECT person, CAST(substr(message, instr(message, '/added/') + 7) AS INTEGER), person, written, question
    FROM memos WHERE message LIKE '%/added/%' ON CONFLICT (chat, message) DO UPDATE SET added = excluded.added;
INSERT INTO sent_tasks
    SELECT NULL, CAST(message AS INTEGER), person, question, written FROM memos WHERE message LIKE '%/task/%';
DROP TABLE asked;
DROP TABLE old_prompts;
DROP TABLE memos;
CREATE INDEX prompts_by_person ON prompts (person);
CREATE INDEX effects_by_person ON effects (person);

-- A set is a row of its own.
CREATE TABLE sets (
    id INTEGER PRIMARY KEY,                         -- that of its first puzzle
    chat INTEGER NOT NULL,
    topic INTEGER,
    language TEXT NOT NULL,
    post INTEGER DEFAULT 0,                         -- its message: 0 while on its way, NULL if unknown
    created INTEGER NOT NULL,
    deadline INTEGER,
    copy_of INTEGER,                                -- the closed set that it repeats
    is_contest INTEGER NOT NULL DEFAULT 0,
    is_closed INTEGER NOT NULL DEFAULT 0,
    is_uncounted INTEGER NOT NULL DEFAULT 0,        -- left out of the report and the scores
    is_withdrawn INTEGER NOT NULL DEFAULT 0,
    is_open INTEGER AS (NOT is_closed AND NOT is_withdrawn)
);
CREATE INDEX sets_by_chat ON sets (chat);
CREATE INDEX open_sets ON sets (chat, deadline) WHERE is_open;
-- `is_withdrawn` held 1, plus 2 if the set had been open, plus 4 if it had been uncounted.
INSERT INTO sets
    SELECT id, chat, topic, language, post, created, deadline, copy_of, is_contest,
        chat < 0 AND revealed AND NOT is_withdrawn & 2, iif(is_withdrawn, is_withdrawn & 4 > 0, is_uncounted),
        is_withdrawn > 0
    FROM puzzles WHERE id = first;

ALTER TABLE puzzles ADD in_set INTEGER REFERENCES sets ON DELETE CASCADE;
ALTER TABLE puzzles ADD is_revealed INTEGER NOT NULL DEFAULT 0;     -- in practice, its answer has been shown
UPDATE puzzles SET in_set = first, is_revealed = revealed AND chat > 0;
DROP INDEX puzzles_by_chat;
DROP INDEX puzzles_by_set;
DROP INDEX puzzles_by_deadline;
CREATE INDEX puzzles_by_set ON puzzles (in_set);
ALTER TABLE puzzles DROP chat;
ALTER TABLE puzzles DROP topic;
ALTER TABLE puzzles DROP language;
ALTER TABLE puzzles DROP post;
ALTER TABLE puzzles DROP created;
ALTER TABLE puzzles DROP revealed;
ALTER TABLE puzzles DROP first;
ALTER TABLE puzzles DROP deadline;
ALTER TABLE puzzles DROP is_contest;
ALTER TABLE puzzles DROP is_uncounted;
ALTER TABLE puzzles DROP is_withdrawn;
ALTER TABLE puzzles DROP copy_of;
CREATE VIEW puzzles_in_sets AS
    SELECT puzzles.*, chat, created, deadline, copy_of, is_contest, is_closed, is_open,
        NOT is_uncounted AND NOT is_withdrawn AS is_counted
    FROM puzzles JOIN sets ON sets.id = in_set;

DROP INDEX results_ranked_early;
ALTER TABLE results DROP was_ranked;

-- A question whose askers were never recorded gets one that stands for them. It goes only when it expires.
INSERT INTO askers (person, key) SELECT -1, key FROM questions WHERE NOT has_askers;
ALTER TABLE questions DROP has_askers;

-- A field of waiting replies has a plainer name. Within a text, the quotes would be escaped.
UPDATE inbox SET replies = replace(replies, '"renewal":', '"remade_by":');

-- Races and duels share one table of posts that end by themselves.
CREATE TABLE posts (
    serial INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL,
    id INTEGER,                             -- what its buttons carry: the serial, unless a duel had one before
    chat INTEGER NOT NULL,
    topic INTEGER,
    language TEXT NOT NULL,
    state TEXT NOT NULL DEFAULT '{}',       -- JSON: what its kind keeps
    people TEXT NOT NULL DEFAULT '[]',      -- JSON: the id and name of a duel's players, or of a race's winner
    message INTEGER,                        -- 0 while on its way, NULL if unknown
    due INTEGER,                            -- when it ends by itself; NULL once it has ended
    changed INTEGER NOT NULL DEFAULT 0,
    UNIQUE (kind, id)
);
CREATE INDEX posts_by_chat ON posts (chat, kind, id);
CREATE INDEX posts_by_due ON posts (due) WHERE due IS NOT NULL;
INSERT INTO sqlite_sequence SELECT 'posts', coalesce(sum(seq), 0) FROM sqlite_sequence WHERE name IN ('races', 'duels');
INSERT INTO posts
    SELECT id, 'race', id, chat, topic, language,
        json_object('position', position, 'level', level, 'first', first, 'has_pointer', has_pointer),
        iif(winner IS NULL, '[]', json_array(json_array(winner, winner_name))),
        post, iif(ended IS NULL, deadline, NULL), coalesce(ended, deadline - 600)
    FROM races;
INSERT INTO posts
    SELECT id + (SELECT coalesce(max(id), 0) FROM races), 'duel', id, chat, topic, language,
        json_object('position', position, 'stage', stage, 'level', level, 'challenger', challenger,
            'is_start_named', is_start_named, 'loser', loser),
        json_array(json_array(first, first_name), json_array(second, second_name)), nullif(message, 0), due, used
    FROM duels;
ALTER TABLE racers RENAME TO old_racers;
CREATE TABLE racers (
    race INTEGER NOT NULL REFERENCES posts ON DELETE CASCADE,
    person INTEGER NOT NULL,
    route TEXT NOT NULL,                    -- JSON: its squares, from the start
    PRIMARY KEY (race, person)
) WITHOUT ROWID;
INSERT INTO racers SELECT * FROM old_racers;
DROP TABLE old_racers;
DROP TABLE races;
DROP TABLE duels;
UPDATE inbox SET event = replace(event, '"first":', '"post_of":') WHERE event LIKE '{"kind": "TimeUp"%';
UPDATE inbox SET event = replace(replace(event, 'RaceTimeUp', 'TimeUp'), '"race":', '"post_kind": "race", "post_of":')
    WHERE event LIKE '{"kind": "RaceTimeUp"%';
UPDATE inbox SET event = replace(replace(event, 'DuelTimeUp', 'TimeUp'), '"duel":', '"post_kind": "duel", "post_of":')
    WHERE event LIKE '{"kind": "DuelTimeUp"%';

-- A game is anything that is played on a board, so the tours of /play get their own name.
ALTER TABLE games RENAME TO tours;
ALTER TABLE tours ADD COLUMN mistake INTEGER;
ALTER TABLE boards ADD COLUMN is_covered INTEGER NOT NULL DEFAULT 0;    -- the bot has since answered something else
