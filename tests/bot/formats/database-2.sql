PRAGMA application_id = 1265527143;
PRAGMA user_version = 2;
BEGIN TRANSACTION;
CREATE TABLE boards (
    turn INTEGER PRIMARY KEY,               -- a person's highest is in front
    person INTEGER NOT NULL,
    kind TEXT NOT NULL,
    id INTEGER NOT NULL,
    state TEXT NOT NULL,
    since INTEGER NOT NULL,
    UNIQUE (person, kind, id)
);
INSERT INTO "boards" VALUES(2,1002,'puzzle',2,'ended',1805716860);
INSERT INTO "boards" VALUES(4,1002,'puzzle',1,'ended',1805716810);
INSERT INTO "boards" VALUES(6,1002,'puzzle',4,'left',0);
INSERT INTO "boards" VALUES(7,1002,'puzzle',5,'left',0);
INSERT INTO "boards" VALUES(9,1002,'puzzle',3,'ended',1805716820);
INSERT INTO "boards" VALUES(11,1003,'puzzle',4,'left',0);
INSERT INTO "boards" VALUES(12,1003,'puzzle',5,'left',0);
INSERT INTO "boards" VALUES(15,1003,'puzzle',3,'open',1805716821);
INSERT INTO "boards" VALUES(17,1002,'lesson',1,'ended',1805716826);
INSERT INTO "boards" VALUES(18,1002,'lesson',2,'open',1805716826);
INSERT INTO "boards" VALUES(20,1003,'puzzle',7,'open',1805716858);
INSERT INTO "boards" VALUES(21,1003,'game',1,'open',1805716863);
INSERT INTO "boards" VALUES(23,1002,'puzzle',9,'open',1805716878);
CREATE TABLE chats (id INTEGER PRIMARY KEY, language TEXT, theme TEXT, zone TEXT, greeted INTEGER NOT NULL DEFAULT 0);
INSERT INTO "chats" VALUES(-1000000001004,NULL,NULL,'Europe/Kyiv',0);
CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT, person INTEGER NOT NULL, position TEXT NOT NULL, used INTEGER NOT NULL
);
INSERT INTO "games" VALUES(1,1003,'5x5;0;;;;AQ',1805716863);
CREATE TABLE inbox (
    place INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    received INTEGER NOT NULL,
    event TEXT,                             -- NULL once it is answered or set aside
    message TEXT,                           -- hashes, by which an edit is told from a repeat
    fingerprint TEXT,
    crashes INTEGER NOT NULL DEFAULT 0,
    sent INTEGER NOT NULL DEFAULT 0         -- how many of its new messages have gone
, replies TEXT);
INSERT INTO "inbox" VALUES(1,'1',1805716805,NULL,'TteRYqP22u9SNVkT','irXUALbp3ZKlUnoQ',0,0,NULL);
INSERT INTO "inbox" VALUES(2,'2',1805716810,NULL,'kzbDrqPC5fknbYLq','ORVNIMvEZmJvoXwR',0,0,NULL);
INSERT INTO "inbox" VALUES(3,'3',1805716810,NULL,'yz6q8uoHq-VH85xJ','KL9Z3aqJ4Fu89DXT',0,0,NULL);
INSERT INTO "inbox" VALUES(4,'4',1805716810,NULL,'ldJMcP6G_6YAwZXh','wKVm1GfCnseKZ6tj',0,0,NULL);
INSERT INTO "inbox" VALUES(5,'5',1805716815,NULL,'tzmoYGP86S9bpR-H','ukAcbZj20wFtX-PR',0,1,NULL);
INSERT INTO "inbox" VALUES(6,'6',1805716820,NULL,'rpCcTTKVrsoXc_K3','erEV-asuuAfRCDwB',0,0,NULL);
INSERT INTO "inbox" VALUES(7,'7',1805716820,NULL,'1QUnANilMFn6wBIx','TGoxjMZV_SSOzutu',0,0,NULL);
INSERT INTO "inbox" VALUES(8,'8',1805716820,NULL,'gmDifueWc4BIsekn','HskaUQV9YLqJTFZ-',0,0,NULL);
INSERT INTO "inbox" VALUES(9,'9',1805716820,NULL,'YZ2UKPoNZlGPwF-K','rgH1EMlfmz-nLD4l',0,0,NULL);
INSERT INTO "inbox" VALUES(10,'10',1805716821,NULL,'dkbdwoa_s_LTdc81','Y3d7qGeSwqIq10Ir',0,0,NULL);
INSERT INTO "inbox" VALUES(11,'11',1805716821,NULL,'LV4OPw2UsltdUS5l','sXDqtEYnQcz1eqHj',0,0,NULL);
INSERT INTO "inbox" VALUES(12,'12',1805716826,NULL,'V--Wl8MuIWV6C9pz','FAUoWAAk0FEYG3a9',0,0,NULL);
INSERT INTO "inbox" VALUES(13,'13',1805716826,NULL,'9CL0yCjXVDC1pd5H','tzlymooLKqJ4zK3V',0,0,NULL);
INSERT INTO "inbox" VALUES(14,'14',1805716826,NULL,'clGf7L6fDNtQeKQm','gHo9khNG9FbCJ3aE',0,0,NULL);
INSERT INTO "inbox" VALUES(15,'15',1805716826,NULL,'qon3IsaLyU_rPe8M','z5UjTxIceeKTMiMz',0,0,NULL);
INSERT INTO "inbox" VALUES(16,'16',1805716826,NULL,'iSDhKa8qXo_3XMDR','R3P6hZvAjXjeIsE4',0,2,NULL);
INSERT INTO "inbox" VALUES(17,'17',1805716826,NULL,'FLr_cfxqrNsr34dV','7jQU9MEmxBK4z2rM',0,0,NULL);
INSERT INTO "inbox" VALUES(18,'18',1805716827,NULL,'Hiqu_2eNdmDnX_dA','g39JkaPkNfKFQOpX',0,0,NULL);
INSERT INTO "inbox" VALUES(19,'19',1805716832,NULL,'YSuV81j95Ulz6aDO','PWPzUP0xfVm3jw0M',0,0,NULL);
INSERT INTO "inbox" VALUES(20,'20',1805716837,NULL,'Y5EJwoG7uLuH0Ttz','r5YyuNzRKsIAl0pL',0,0,NULL);
INSERT INTO "inbox" VALUES(21,'21',1805716843,NULL,'iK_usTRJ4LcuZ1Hq','N8OFgfG_miJvzZTJ',0,0,NULL);
INSERT INTO "inbox" VALUES(22,'22',1805716848,NULL,'hwrDuxL8vUhvrvIL','ePIUOvKsJesImXNz',0,0,NULL);
INSERT INTO "inbox" VALUES(23,'23',1805716853,NULL,'_Suc-gyei57GFpux','J9gsZs8MmVeC5jed',0,0,NULL);
INSERT INTO "inbox" VALUES(24,'24',1805716858,NULL,'LBXBeXjWd7Yxwfqw','wA1nTWyrKKW_e8Jb',0,0,NULL);
INSERT INTO "inbox" VALUES(25,'25',1805716863,NULL,'y1nbeBHEEhq-sBB_','0XkpLJ7-DnZIF4aj',0,0,NULL);
INSERT INTO "inbox" VALUES(26,'26',1805716868,NULL,'bOZZV3kVpK-jSjsq','2EPkuwS7JMpWM4zr',0,0,NULL);
INSERT INTO "inbox" VALUES(27,'27',1805716868,NULL,NULL,NULL,0,0,NULL);
INSERT INTO "inbox" VALUES(28,'28',1805716868,NULL,'q1b8ULmULUDr-5AO','HWLRaMcm4oZlO4kk',0,0,NULL);
INSERT INTO "inbox" VALUES(29,'29',1805716868,NULL,'e6kNCVEFoAmtVWXQ','o3yz7-38pEWb515a',0,0,NULL);
INSERT INTO "inbox" VALUES(30,'30',1805716869,NULL,'TTFg1gNAdFhxLKCS','yrmxteQojw7Gp8na',0,0,NULL);
INSERT INTO "inbox" VALUES(31,'31',1805716870,NULL,NULL,NULL,0,0,NULL);
INSERT INTO "inbox" VALUES(32,'32',1805716870,NULL,'y9DV1Tt_il_TqpEm','ljGyefHNkx6RaKNm',0,0,NULL);
INSERT INTO "inbox" VALUES(33,'33',1805716871,NULL,NULL,NULL,0,0,NULL);
INSERT INTO "inbox" VALUES(34,'34',1805716872,NULL,'ASP8-AnqMIEFyY7h','TS8SN7s1uPRf7Gdw',0,0,NULL);
INSERT INTO "inbox" VALUES(35,'35',1805716878,NULL,'YMIp1OFqZObjETCR','zzXRkR0dOIPSTx1i',0,0,NULL);
INSERT INTO "inbox" VALUES(36,'36',1805716878,'{"kind": "Typed", "chat": {"id": 1002, "topic": null}, "sender": {"id": 1002, "name": "Pupil 1", "language": "en", "is_language_guessed": false}, "message_id": 15, "date": 1805716878, "text": "/puzzle A1 H1 avoid Rd4", "reply_to": null, "about": "", "is_edit": false, "mentions": ""}','NhTkEz_P8DvAuWeG','iF1d4zsW4aXWfarL',0,0,'[{"kind": "send", "chat": {"kind": "chat", "id": 1002, "topic": null}, "content": {"kind": "content", "text": "<b>\ud83e\udde9 Puzzle</b>\nGo from A1 to H1 in the fewest moves.\nAvoid pieces and attacked squares.\nBlack: rook on D4.\nTap a move, or type your moves.", "keyboard": [[{"kind": "button", "label": "B3", "data": "1|move|puzzle|9|1|17", "url": null, "is_main": false}, {"kind": "button", "label": "C2", "data": "1|move|puzzle|9|1|10", "url": null, "is_main": false}], [{"kind": "button", "label": "\u21a9 Undo", "data": "1|undo|puzzle|9|1|0", "url": null, "is_main": false}, {"kind": "button", "label": "\ud83d\udca1 Hint", "data": "1|hint|puzzle|9|aim", "url": null, "is_main": false}, {"kind": "button", "label": "\ud83d\udd04 Restart", "data": "1|restart|puzzle|9", "url": null, "is_main": false}], [{"kind": "button", "label": "Show answer", "data": "1|answer|puzzle|9", "url": null, "is_main": false}, {"kind": "button", "label": "Leave", "data": "1|leave|puzzle|9", "url": null, "is_main": false}]], "scene": {"kind": "route", "board": {"kind": "board", "files": 8, "ranks": 8, "walls": {"set": []}, "pieces": [[27, "R"]], "own_pieces": [], "knight_is_black": false, "ignores_attacks": false, "prey": null}, "route": [0], "tour": false, "closed": false, "step": 0, "goal": 7, "stars": {"set": []}, "mistake": null, "retreat": null, "counts": [], "is_task": true, "hides_attacks": false, "choices": [17, 10], "arrows": [], "marked": []}, "theme": "light", "file": null, "instead": null}, "reply_to": null, "post_of": null, "may_leave_topic": false}]');
INSERT INTO "inbox" VALUES(37,'time-up/7',1805716880,'{"kind": "TimeUp", "chat": {"id": -1000000001004, "topic": null}, "first": 8}',NULL,NULL,0,0,NULL);
INSERT INTO "inbox" VALUES(38,'joined',1805716880,'{"kind": "Joined", "chat": {"id": -1000000001005, "topic": null}, "language": "uk"}',NULL,NULL,0,0,NULL);
INSERT INTO "inbox" VALUES(39,'typed',1805716880,'{"kind": "Typed", "chat": {"id": 1003, "topic": null}, "sender": {"id": 1003, "name": "\u0423\u0447\u0435\u043d\u044c 2", "language": "uk", "is_language_guessed": false}, "message_id": 39, "date": 1805716880, "text": "", "reply_to": null, "about": "", "is_edit": false, "mentions": "b3 c5"}',NULL,NULL,0,0,NULL);
CREATE TABLE lessons (
    turn INTEGER PRIMARY KEY,               -- a person's highest is where they stopped
    person INTEGER NOT NULL,
    lesson INTEGER NOT NULL,
    route TEXT NOT NULL,
    hint_kinds TEXT NOT NULL,
    mistake INTEGER,
    is_solved INTEGER NOT NULL,             -- this time
    stars INTEGER NOT NULL,                 -- the best of all times
    used INTEGER NOT NULL,
    UNIQUE (person, lesson)
);
INSERT INTO "lessons" VALUES(2,1002,1,'[1, 12]','',NULL,1,3,1805716826);
INSERT INTO "lessons" VALUES(3,1002,2,'[18]','',NULL,0,0,1805716826);
CREATE TABLE members (
    number INTEGER PRIMARY KEY AUTOINCREMENT,               -- a coach names a pupil by it
    chat INTEGER NOT NULL,
    person INTEGER NOT NULL,
    name TEXT,                                              -- given by the coach
    is_admin INTEGER NOT NULL DEFAULT 0,
    is_told INTEGER NOT NULL DEFAULT 0,                     -- that the group's admins see their progress
    UNIQUE (chat, person)
);
INSERT INTO "members" VALUES(1,-1000000001004,1001,NULL,1,0);
INSERT INTO "members" VALUES(2,-1000000001004,1002,'Pupil A',0,1);
INSERT INTO "members" VALUES(3,-1000000001004,1003,NULL,0,1);
CREATE TABLE memos (
    message TEXT PRIMARY KEY,
    person INTEGER NOT NULL,
    written INTEGER NOT NULL,
    kind TEXT,
    id INTEGER,
    before TEXT NOT NULL DEFAULT '[]',
    after TEXT NOT NULL DEFAULT '[]',
    was_attempt INTEGER NOT NULL DEFAULT 0,
    command TEXT,
    question TEXT
) WITHOUT ROWID;
INSERT INTO "memos" VALUES('-1000000001004/10',1001,1805716826,'puzzle',6,'[]','[]',0,NULL,NULL);
INSERT INTO "memos" VALUES('-1000000001004/12',1001,1805716878,'puzzle',8,'[]','[]',0,NULL,NULL);
INSERT INTO "memos" VALUES('-1000000001004/3',1001,1805716810,'puzzle',1,'[]','[]',0,NULL,NULL);
INSERT INTO "memos" VALUES('-1000000001004/5',1001,1805716815,NULL,NULL,'[]','[]',0,NULL,NULL);
INSERT INTO "memos" VALUES('-1000000001004/8',1001,1805716820,'puzzle',3,'[]','[]',0,NULL,NULL);
INSERT INTO "memos" VALUES('1002/11',1002,1805716826,'lesson',1,'[1]','[1, 12]',1,NULL,NULL);
INSERT INTO "memos" VALUES('1002/3',1002,1805716810,'puzzle',1,'[22]','[22, 5, 20, 3, 9]',1,NULL,NULL);
INSERT INTO "memos" VALUES('1002/7',1002,1805716820,'puzzle',3,'[1]','[1, 16, 10, 0, 17]',1,NULL,NULL);
INSERT INTO "memos" VALUES('1003/3',1003,1805716821,'puzzle',3,'[1]','[1]',1,NULL,NULL);
CREATE TABLE people (id INTEGER PRIMARY KEY, name TEXT NOT NULL);
INSERT INTO "people" VALUES(1002,'Pupil 1');
INSERT INTO "people" VALUES(1003,'Учень 2');
CREATE TABLE prompts (
    chat INTEGER NOT NULL,
    person INTEGER NOT NULL,
    command TEXT NOT NULL,
    question TEXT NOT NULL,
    first_tap INTEGER,
    picker INTEGER,
    asked INTEGER NOT NULL,
    name TEXT NOT NULL,                         -- shown with a first tap in a group
    PRIMARY KEY (chat, person)
) WITHOUT ROWID;
INSERT INTO "prompts" VALUES(1001,1001,'moves','8x8;;;;;',NULL,NULL,1805716872,'');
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
, first INTEGER, deadline INTEGER, is_contest INTEGER NOT NULL DEFAULT 0, is_withdrawn INTEGER NOT NULL DEFAULT 0);
INSERT INTO "puzzles" VALUES(1,'a8068fc8989ca1bebb55dbe6',-1000000001004,NULL,'en','8x8;22,9,20;;;;',1,'easy',4,1805716810,1,1,1805717110,1,0);
INSERT INTO "puzzles" VALUES(2,'0d42012be0dc7f26ded8c8be',-1000000001004,NULL,'en','8x8;27,25;;;P19,B35;',0,'easy',4,1805716810,1,1,1805717110,1,0);
INSERT INTO "puzzles" VALUES(3,'357051ecb6b502c691ef228e',-1000000001004,NULL,'en','8x8;1,17;;;P11,P45;',0,'easy',9,1805716820,0,3,1806076800,0,0);
INSERT INTO "puzzles" VALUES(4,'859765f06ebcaf7705fa4566',-1000000001004,NULL,'en','8x8;17,1;;;B2;',0,'easy',9,1805716820,0,3,1806076800,0,0);
INSERT INTO "puzzles" VALUES(5,'0b9be343940ca68194d9df5c',-1000000001004,NULL,'en','8x8;58,51,56;;;;',1,'easy',9,1805716820,0,3,1806076800,0,0);
INSERT INTO "puzzles" VALUES(6,'f73733569802b0bfa0199245',-1000000001004,NULL,'en','8x8;1,45;;;P35,P44,K63,p11,p18;',0,NULL,11,1805716826,0,6,NULL,0,0);
INSERT INTO "puzzles" VALUES(7,'6fcc6cdcbd2d44c77f516529',1003,NULL,'uk','8x8;0,34;;;;',0,NULL,0,1805716858,0,7,NULL,0,0);
INSERT INTO "puzzles" VALUES(8,'251868384cecd0ee3717ec5b',-1000000001004,NULL,'en','8x8;0,27;;;;',0,NULL,13,1805716878,0,8,1805716938,1,0);
INSERT INTO "puzzles" VALUES(9,'7c08cb59f3b832a68abc611b',1002,NULL,'en','8x8;0,7;;;R27;',0,NULL,0,1805716878,0,9,NULL,0,0);
CREATE TABLE questions (key TEXT PRIMARY KEY, position TEXT NOT NULL, used INTEGER NOT NULL);
INSERT INTO "questions" VALUES('jMDvOFA35m016J60','8x8;57,27;;rb;N1,K4,P11,p48,p49,p50,p51,p52,p53,p54,p55,r56,b58,q59,k60,b61,n62,r63;',1805716868);
INSERT INTO "questions" VALUES('3g9X-_C7ERvlaJdE','8x8;;;r;P48,P49,P50,P51,P52,P53,P54,P55,R56,N57,B58,Q59,K60,B61,N62,R63,n1,k4,n6,p11;',1805716869);
CREATE TABLE results (
    puzzle INTEGER NOT NULL REFERENCES puzzles ON DELETE CASCADE,
    person INTEGER NOT NULL,
    chat INTEGER NOT NULL,                  -- the puzzle's, repeated so that one index answers /top
    route TEXT NOT NULL,
    attempts INTEGER NOT NULL DEFAULT 0,
    solved INTEGER, mistake INTEGER, hint_kinds TEXT NOT NULL DEFAULT '', faults TEXT NOT NULL DEFAULT '', was_ranked INTEGER NOT NULL DEFAULT 0, played INTEGER,
    PRIMARY KEY (puzzle, person)
) WITHOUT ROWID;
INSERT INTO "results" VALUES(1,1002,-1000000001004,'[22, 5, 20, 3, 9]',1,1805716810,NULL,'','',0,1805716810);
INSERT INTO "results" VALUES(2,1002,-1000000001004,'[27]',0,NULL,NULL,'','',0,NULL);
INSERT INTO "results" VALUES(3,1002,-1000000001004,'[1, 16, 10, 0, 17]',1,1805716820,NULL,'','',0,1805716820);
INSERT INTO "results" VALUES(3,1003,-1000000001004,'[1]',1,NULL,0,'aim','not-a-jump',0,1805716821);
INSERT INTO "results" VALUES(4,1002,-1000000001004,'[17]',0,NULL,NULL,'','',0,NULL);
INSERT INTO "results" VALUES(4,1003,-1000000001004,'[17]',0,NULL,NULL,'','',0,NULL);
INSERT INTO "results" VALUES(5,1002,-1000000001004,'[58]',0,NULL,NULL,'','',0,NULL);
INSERT INTO "results" VALUES(5,1003,-1000000001004,'[58]',0,NULL,NULL,'','',0,NULL);
INSERT INTO "results" VALUES(7,1003,1003,'[0]',0,NULL,NULL,'','',0,NULL);
INSERT INTO "results" VALUES(9,1002,1002,'[0]',0,NULL,NULL,'','',0,NULL);
CREATE TABLE schedules (
    chat INTEGER PRIMARY KEY,
    topic INTEGER,
    language TEXT NOT NULL,
    time TEXT NOT NULL,
    level TEXT NOT NULL,
    due INTEGER,                            -- NULL while paused or waiting for a time zone
    puzzle INTEGER,
    untried INTEGER NOT NULL
, trouble TEXT NOT NULL DEFAULT '', count INTEGER NOT NULL DEFAULT 1, days TEXT NOT NULL DEFAULT '0123456');
INSERT INTO "schedules" VALUES(-1000000001004,NULL,'en','17:00','mixed',1805814000,NULL,0,'',3,'13');
CREATE INDEX inbox_by_message ON inbox (message);
CREATE INDEX puzzles_by_chat ON puzzles (chat, revealed);
CREATE INDEX results_by_chat ON results (chat, person, solved);
CREATE INDEX results_by_person ON results (person);
CREATE INDEX results_ranked_early ON results (puzzle) WHERE was_ranked;
CREATE INDEX puzzles_by_set ON puzzles (first);
CREATE INDEX puzzles_by_deadline ON puzzles (deadline) WHERE NOT revealed AND deadline NOT NULL;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('members',3);
INSERT INTO "sqlite_sequence" VALUES('puzzles',9);
INSERT INTO "sqlite_sequence" VALUES('games',1);
COMMIT;
