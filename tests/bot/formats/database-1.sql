PRAGMA application_id = 1265527143;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE chats (id INTEGER PRIMARY KEY, language TEXT, theme TEXT, zone TEXT);
INSERT INTO "chats" VALUES(-1000000001004,NULL,NULL,'Europe/Kyiv');
INSERT INTO "chats" VALUES(1002,NULL,'dark',NULL);
CREATE TABLE focus (person INTEGER PRIMARY KEY, kind TEXT NOT NULL, id INTEGER NOT NULL);
INSERT INTO "focus" VALUES(1002,'puzzle',1);
CREATE TABLE games (
        id INTEGER PRIMARY KEY AUTOINCREMENT, person INTEGER NOT NULL, position TEXT NOT NULL, used INTEGER NOT NULL
    );
INSERT INTO "games" VALUES(1,1002,'5x5;0;;;;Dw',1805716811);
INSERT INTO "games" VALUES(2,1002,'6x6;0;;;;AQ',1805716812);
CREATE TABLE inbox (
        place INTEGER PRIMARY KEY,
        id TEXT NOT NULL UNIQUE,
        received INTEGER NOT NULL,
        event TEXT,                             -- NULL once it is answered or set aside
        message TEXT,                           -- hashes, by which an edit is told from a repeat
        fingerprint TEXT,
        crashes INTEGER NOT NULL DEFAULT 0,
        sent INTEGER NOT NULL DEFAULT 0         -- how many of its new messages have gone
    );
INSERT INTO "inbox" VALUES(1,'1',1805716800,NULL,'yz6q8uoHq-VH85xJ','ASTw511VC2O_Kfty',0,0);
INSERT INTO "inbox" VALUES(2,'2',1805716800,NULL,'ldJMcP6G_6YAwZXh','S7j_bUoR_Nn9tB9P',0,0);
INSERT INTO "inbox" VALUES(3,'3',1805716800,NULL,'1QUnANilMFn6wBIx','V6xWM2gjODjeg_ib',0,0);
INSERT INTO "inbox" VALUES(24,'24',1805716815,'{"kind": "Typed", "chat": {"id": 1001, "topic": null}, "sender": {"id": 1001, "name": "Coach", "language": "en"}, "message_id": 1, "date": 1798202316, "text": "/path A1 B3", "reply_to": null, "about": ""}','iSDhKa8qXo_3XMDR','KsoH05YsAzy5c4lv',0,0);
CREATE TABLE memos (
        key TEXT PRIMARY KEY, person INTEGER NOT NULL, value TEXT NOT NULL, written INTEGER NOT NULL
    ) WITHOUT ROWID;
CREATE TABLE people (id INTEGER PRIMARY KEY, name TEXT NOT NULL);
INSERT INTO "people" VALUES(1002,'Pupil 1');
INSERT INTO "people" VALUES(1003,'Учень 2');
CREATE TABLE puzzles (
        id INTEGER PRIMARY KEY AUTOINCREMENT,   -- ids are on buttons, so none is ever used again
        key TEXT NOT NULL UNIQUE,
        chat INTEGER NOT NULL,
        topic INTEGER,
        language TEXT NOT NULL,
        position TEXT NOT NULL,
        has_stars INTEGER NOT NULL,
        level TEXT,
        post INTEGER,
        created INTEGER NOT NULL,
        revealed INTEGER NOT NULL DEFAULT 0
    );
INSERT INTO "puzzles" VALUES(1,'bf58aef9591eebb8296200bc',-1000000001004,NULL,'en','8x8;0,27;;;;',0,NULL,2,1805716813,0);
CREATE TABLE questions (key TEXT PRIMARY KEY, position TEXT NOT NULL, used INTEGER NOT NULL);
INSERT INTO "questions" VALUES('GPqtjUCIAbCrgM9H','10x10;0;;;;A2GuvC77p5RQ9EEz5ouw1_fRBbunsGBSk3qCfYF7ukbMS6Bk-YE',1805716800);
CREATE TABLE results (
        puzzle INTEGER NOT NULL REFERENCES puzzles ON DELETE CASCADE,
        person INTEGER NOT NULL,
        chat INTEGER NOT NULL,                  -- the puzzle's, repeated so that one index answers /top
        route TEXT NOT NULL,
        attempts INTEGER NOT NULL DEFAULT 0,
        hints INTEGER NOT NULL DEFAULT 0,
        solved INTEGER,
        PRIMARY KEY (puzzle, person)
    ) WITHOUT ROWID;
INSERT INTO "results" VALUES(1,1002,-1000000001004,'[0, 17]',0,0,NULL);
INSERT INTO "results" VALUES(1,1003,-1000000001004,'[0, 17, 27]',1,0,1805716813);
CREATE TABLE schedules (
        chat INTEGER PRIMARY KEY,
        topic INTEGER,
        language TEXT NOT NULL,
        weekday INTEGER,
        time TEXT NOT NULL,
        level TEXT NOT NULL,
        due INTEGER,                            -- NULL while paused or waiting for a time zone
        puzzle INTEGER,
        untried INTEGER NOT NULL
    );
INSERT INTO "schedules" VALUES(-1000000001004,NULL,'en',4,'18:00','hard',1806076800,NULL,0);
CREATE INDEX inbox_by_message ON inbox (message);
CREATE INDEX puzzles_by_chat ON puzzles (chat, revealed);
CREATE INDEX results_by_chat ON results (chat, person, solved);
CREATE INDEX results_by_person ON results (person);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('games',2);
INSERT INTO "sqlite_sequence" VALUES('puzzles',1);
COMMIT;
