PRAGMA application_id = 1265527143;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE chats (id INTEGER PRIMARY KEY, language TEXT, theme TEXT, zone TEXT);
INSERT INTO "chats" VALUES(-1000000001007,NULL,NULL,'UTC');
INSERT INTO "chats" VALUES(-1000000001005,NULL,NULL,'UTC');
INSERT INTO "chats" VALUES(-1006,'uk',NULL,NULL);
CREATE TABLE focus (person INTEGER PRIMARY KEY, kind TEXT NOT NULL, id INTEGER NOT NULL);
INSERT INTO "focus" VALUES(1002,'puzzle',1);
INSERT INTO "focus" VALUES(1003,'game',1);
CREATE TABLE games (
        id INTEGER PRIMARY KEY AUTOINCREMENT, person INTEGER NOT NULL, position TEXT NOT NULL, used INTEGER NOT NULL
    );
INSERT INTO "games" VALUES(1,1003,'5x5;0;;;;A_s',1805720568);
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
INSERT INTO "inbox" VALUES(1,'1',1805716800,NULL,'AY7qba90J97sar9c','0-jvkvueYZjEh0N5',0,0);
INSERT INTO "inbox" VALUES(2,'2',1805716800,NULL,'-FtORa5b2P5VYnM6','Zf-l3GqroTIwDNF2',0,0);
INSERT INTO "inbox" VALUES(3,'3',1805716800,NULL,NULL,NULL,0,0);
INSERT INTO "inbox" VALUES(4,'4',1805716800,NULL,'2OfRMRTrLeDU5VdV','Nt7PZsMU6dhJVsr5',0,0);
INSERT INTO "inbox" VALUES(5,'5',1805716800,NULL,'TteRYqP22u9SNVkT','zhO0tyfq0PCkn1xr',0,0);
INSERT INTO "inbox" VALUES(6,'6',1805716800,NULL,'kzbDrqPC5fknbYLq','-Y76xqVzc-0Sp-n9',0,0);
INSERT INTO "inbox" VALUES(7,'7',1805716800,NULL,'tzmoYGP86S9bpR-H','ukAcbZj20wFtX-PR',0,1);
INSERT INTO "inbox" VALUES(8,'8',1805716801,NULL,'XeSjzOHzhFGpFKgo','xvTjup_flqLAEhY7',0,0);
INSERT INTO "inbox" VALUES(9,'9',1805716802,NULL,'yz6q8uoHq-VH85xJ','zlDw5Btp5C4n_ngi',0,0);
INSERT INTO "inbox" VALUES(10,'10',1805716802,NULL,'ldJMcP6G_6YAwZXh','l5AJ4DrGJYpuPEz6',0,0);
INSERT INTO "inbox" VALUES(11,'11',1805716802,NULL,'1QUnANilMFn6wBIx','xQ2JxBVN185gKxBn',0,0);
INSERT INTO "inbox" VALUES(12,'12',1805716802,NULL,'YZ2UKPoNZlGPwF-K','CK5-NjM1c7JchlK3',0,0);
INSERT INTO "inbox" VALUES(13,'13',1805716803,NULL,NULL,NULL,0,0);
INSERT INTO "inbox" VALUES(14,'14',1805716803,NULL,'dkbdwoa_s_LTdc81','TcMjebzuvW4UFhYL',0,0);
INSERT INTO "inbox" VALUES(15,'15',1805716803,NULL,'iSDhKa8qXo_3XMDR','3yJftlAH-Ac4XJy-',0,0);
INSERT INTO "inbox" VALUES(16,'16',1805716803,NULL,'1nthrEQins9zcfkP','hrzmA1LtDrnhl-tt',0,0);
INSERT INTO "inbox" VALUES(17,'17',1805716803,NULL,'FLr_cfxqrNsr34dV','CW5YycATzteAGN2z',0,0);
INSERT INTO "inbox" VALUES(18,'18',1805716803,NULL,'XBlfS4YK9O2XtYaj','mLG8OQJlNl6Yv5di',0,0);
INSERT INTO "inbox" VALUES(19,'19',1805716803,NULL,NULL,NULL,0,0);
INSERT INTO "inbox" VALUES(20,'due/-1000000001005/1805720554',1805720554,'{"kind": "Due", "chat": {"id": -1000000001005, "topic": null}, "time": 1805720554}',NULL,NULL,0,0);
INSERT INTO "inbox" VALUES(21,'20',1805720568,'{"kind": "Typed", "chat": {"id": -1000000001004, "topic": null}, "sender": {"id": 1001, "name": "Coach", "language": "en"}, "message_id": 11, "date": 1798215844, "text": "/puzzle A1 C5", "reply_to": null, "about": ""}','zxSCxQk3qg9HgXKO','m92qW68PfHvJUyfK',0,0);
INSERT INTO "inbox" VALUES(22,'21',1805720568,'{"kind": "Typed", "chat": {"id": 1002, "topic": null}, "sender": {"id": 1002, "name": "Pupil 1", "language": "en"}, "message_id": 7, "date": 1798215844, "text": "H7 F6 D7", "reply_to": null, "about": ""}','gmDifueWc4BIsekn','4BwrL4gLvtP7AQXS',0,0);
INSERT INTO "inbox" VALUES(23,'22',1805720568,'{"kind": "Pressed", "chat": {"id": 1003, "topic": null}, "sender": {"id": 1003, "name": "\u0423\u0447\u0435\u043d\u044c 2", "language": "uk"}, "message_id": 4, "date": 1798215844, "data": "1|gm|1|19", "query_id": "1011"}',NULL,NULL,0,0);
INSERT INTO "inbox" VALUES(24,'901',1805720570,'{"kind": "Uploaded", "chat": {"id": 1002, "topic": null}, "sender": {"id": 1002, "name": "Pupil 1", "language": "en"}, "message_id": 20, "date": 1805720570, "file_id": "stored-file", "size": 5}','V94Rn18quxqt4l85','w67pGYc84u6CyrgP',0,0);
INSERT INTO "inbox" VALUES(25,'902',1805720570,'{"kind": "Migrated", "chat": {"id": -1000000009999, "topic": null}, "old_id": -1006}',NULL,NULL,0,0);
INSERT INTO "inbox" VALUES(26,'903',1805720570,'{"kind": "Removed", "chat": {"id": -1000000001007, "topic": null}}',NULL,NULL,0,0);
INSERT INTO "inbox" VALUES(27,'904',1805720570,'{"kind": "Typed", "chat": {"id": -1000000001004, "topic": null}, "sender": {"id": 1002, "name": "Pupil 1", "language": "en"}, "message_id": 30, "date": 1805720570, "text": "G6 F8", "reply_to": 2, "about": "d_9a6b848d9e0cf78b9243daea"}','ddOUgk5nOXS2J4mV','ezu4M_UoZVB3Lp_9',0,0);
CREATE TABLE memos (
        key TEXT PRIMARY KEY, person INTEGER NOT NULL, value TEXT NOT NULL, written INTEGER NOT NULL
    ) WITHOUT ROWID;
INSERT INTO "memos" VALUES('attempt/message/1002/5',1002,'true',1805716802);
INSERT INTO "memos" VALUES('attempt/message/1002/7',1002,'true',1805720568);
INSERT INTO "memos" VALUES('completes/message/1001/3',1001,'["map", "8x8;;;;;", 1805716803]',1805716803);
INSERT INTO "memos" VALUES('due/-1000000001005/1805720554',-1000000001005,'[null, 4]',1805720554);
INSERT INTO "memos" VALUES('game/message/1003/1/5x5;;;;;',1003,'1',1805716802);
INSERT INTO "memos" VALUES('played/message/1002/5',1002,'[["puzzle", 1], [63], [63, 46, 61]]',1805716802);
INSERT INTO "memos" VALUES('played/message/1002/7',1002,'[["puzzle", 1], [63, 46, 61], [63, 46, 61, 55, 45]]',1805720568);
INSERT INTO "memos" VALUES('played/message/1003/3',1003,'[["game", 1], [0, 11], [0, 11, 22]]',1805716803);
INSERT INTO "memos" VALUES('press/1009',1003,'true',1805716803);
INSERT INTO "memos" VALUES('press/1010',1003,'[32]',1805716803);
INSERT INTO "memos" VALUES('press/1011',1003,'true',1805720568);
INSERT INTO "memos" VALUES('prompt/-1000000001004/1003',1003,'["path", "8x8;;;;;", 1805716803]',1805716803);
INSERT INTO "memos" VALUES('prompt/1001/1001',1001,'["path", "10x10;0;;;;", 1805716803]',1805716803);
INSERT INTO "memos" VALUES('puzzle/message/-1000000001004/1',1001,'1',1805716800);
INSERT INTO "memos" VALUES('puzzle/message/-1000000001004/11',1001,'5',1805720568);
INSERT INTO "memos" VALUES('puzzle/message/-1000000001004/3',1001,'2',1805716800);
INSERT INTO "memos" VALUES('puzzle/message/1002/1/OOVzntiKenRcEo_-',1002,'3',1805716802);
INSERT INTO "memos" VALUES('reveal/message/-1000000001004/5',1001,'2',1805716800);
INSERT INTO "memos" VALUES('tap/-1000000001004/10/1003',1003,'[32, 1805716803]',1805716803);
CREATE TABLE people (id INTEGER PRIMARY KEY, name TEXT NOT NULL);
INSERT INTO "people" VALUES(1002,'Pupil 1');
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
INSERT INTO "puzzles" VALUES(1,'9a6b848d9e0cf78b9243daea',-1000000001004,NULL,'en','8x8;63,57;;;Q35;',0,NULL,2,1805716800,0);
INSERT INTO "puzzles" VALUES(2,'b06c44898c3e680bb81067c1',-1000000001004,NULL,'en','8x8;0,27;;;;',0,NULL,4,1805716800,1);
INSERT INTO "puzzles" VALUES(3,'827dd2c95ccc1cb1c73e4463',1002,NULL,'en','8x8;0,63;;;;',0,NULL,NULL,1805716802,0);
INSERT INTO "puzzles" VALUES(4,'2718fdbb00ff88f5d796235f',-1000000001005,NULL,'en','8x8;43,5;;;N16,R36;',0,'medium',NULL,1805720554,0);
INSERT INTO "puzzles" VALUES(5,'81cb1ea4b0537d2414d3e973',-1000000001004,NULL,'en','8x8;0,34;;;;',0,NULL,NULL,1805720568,0);
CREATE TABLE questions (key TEXT PRIMARY KEY, position TEXT NOT NULL, used INTEGER NOT NULL);
INSERT INTO "questions" VALUES('9_-hoWNh9uDHCosp','6x6;14;;;;',1805716801);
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
INSERT INTO "results" VALUES(1,1002,-1000000001004,'[63, 46, 61, 55, 45]',2,0,NULL);
INSERT INTO "results" VALUES(3,1002,1002,'[0]',0,0,NULL);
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
INSERT INTO "schedules" VALUES(-1000000001007,NULL,'en',NULL,'23:00','medium',1805756400,NULL,0);
INSERT INTO "schedules" VALUES(-1000000001005,NULL,'en',NULL,'13:00','medium',1805806800,4,0);
CREATE INDEX inbox_by_message ON inbox (message);
CREATE INDEX puzzles_by_chat ON puzzles (chat, revealed);
CREATE INDEX results_by_chat ON results (chat, person, solved);
CREATE INDEX results_by_person ON results (person);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('puzzles',5);
INSERT INTO "sqlite_sequence" VALUES('games',1);
COMMIT;
