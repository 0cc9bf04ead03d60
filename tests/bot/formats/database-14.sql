PRAGMA application_id = 1265527143;
PRAGMA user_version = 14;
BEGIN TRANSACTION;
CREATE TABLE askers (
    turn INTEGER PRIMARY KEY,               -- a person's lowest is the first to go
    person INTEGER NOT NULL,                -- 0 for those who have been forgotten
    key TEXT NOT NULL REFERENCES questions ON DELETE CASCADE,
    UNIQUE (key, person)
);
INSERT INTO "askers" VALUES(1,1003,'7lXQm-CO0zcXJnV_');
INSERT INTO "askers" VALUES(2,1003,'8DeU_OoZWhpaaEsK');
INSERT INTO "askers" VALUES(3,-1,'7lXQm-CO0zcXJnV_');
CREATE TABLE boards (
    turn INTEGER PRIMARY KEY,               -- a person's highest is in front
    person INTEGER NOT NULL,
    kind TEXT NOT NULL,
    id INTEGER NOT NULL,
    state TEXT NOT NULL,
    since INTEGER NOT NULL, is_covered INTEGER NOT NULL DEFAULT 0,
    UNIQUE (person, kind, id)
);
INSERT INTO "boards" VALUES(3,1006,'puzzle',11,'ended',1805716800,0);
INSERT INTO "boards" VALUES(5,1007,'puzzle',12,'open',1805716804,0);
INSERT INTO "boards" VALUES(7,1006,'puzzle',14,'left',0,0);
INSERT INTO "boards" VALUES(9,1006,'puzzle',13,'open',1805716824,0);
INSERT INTO "boards" VALUES(11,1007,'puzzle',14,'left',0,0);
INSERT INTO "boards" VALUES(14,1007,'puzzle',13,'open',1805716833,0);
INSERT INTO "boards" VALUES(17,1007,'game',2,'open',1805716834,0);
INSERT INTO "boards" VALUES(18,1006,'lesson',1,'open',1805716835,0);
INSERT INTO "boards" VALUES(19,1007,'duel',5,'open',1805716835,0);
INSERT INTO "boards" VALUES(21,1007,'puzzle',20,'open',1805716838,0);
INSERT INTO "boards" VALUES(22,1002,'duel',2,'ended',1805716800,0);
INSERT INTO "boards" VALUES(23,1002,'duel',3,'ended',1805716801,0);
INSERT INTO "boards" VALUES(24,1002,'duel',4,'open',1805716801,0);
CREATE TABLE chats (id INTEGER PRIMARY KEY, language TEXT, theme TEXT, zone TEXT, greeted INTEGER NOT NULL DEFAULT 0, title TEXT NOT NULL DEFAULT '', topic INTEGER, key TEXT, games INTEGER NOT NULL DEFAULT 1);
INSERT INTO "chats" VALUES(-1000000001008,NULL,NULL,'Europe/Kyiv',0,'Class',NULL,NULL,1);
INSERT INTO "chats" VALUES(-1000000001004,NULL,NULL,'Europe/Kyiv',0,'Club',NULL,NULL,1);
INSERT INTO "chats" VALUES(-1,NULL,NULL,NULL,0,'Club',9,'444444444444444444444444',0);
CREATE TABLE coaches (
    person INTEGER NOT NULL,
    chat INTEGER NOT NULL,
    used INTEGER NOT NULL,
    PRIMARY KEY (person, chat)
) WITHOUT ROWID;
INSERT INTO "coaches" VALUES(5,-1,1805716863);
INSERT INTO "coaches" VALUES(1002,-1000000001004,1805716800);
INSERT INTO "coaches" VALUES(1005,-1000000001008,1805716800);
CREATE TABLE drafts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,           -- ids are on buttons, so none is ever used again
    turn INTEGER NOT NULL,                          -- a person's highest is the one that they work on
    used INTEGER NOT NULL,
    person INTEGER NOT NULL,
    chat INTEGER NOT NULL,
    language TEXT NOT NULL,
    count INTEGER NOT NULL,
    selection TEXT NOT NULL,                        -- the kind and level, as in a start link
    tasks TEXT NOT NULL,                            -- JSON: the position, kind and level of each
    minutes INTEGER NOT NULL,                       -- of a contest, or 0
    due TEXT,                                       -- the deadline by the group's clock, as 2027-03-26T18:00:00
    posted INTEGER,                                 -- the first puzzle of the set that it became
    message INTEGER                                 -- on which Post was tapped
);
INSERT INTO "drafts" VALUES(1,7,1805716803,1002,-1000000001004,'en',5,'easy','[["8x8;0,17;;;;", "target", null], ["8x8;54,38;;;B30;", "target", "easy"]]',0,NULL,NULL,NULL);
INSERT INTO "drafts" VALUES(2,1,1805716863,5,-1,'uk',3,'fork_hard','[["8x8;0,17;;;;", "target", "easy"], ["8x8;0,17,34;;;;", "stars", "easy"], ["8x8;35,50;;;R56,K60;", "fork", "easy"]]',0,'2027-03-26T18:00:00',NULL,NULL);
INSERT INTO "drafts" VALUES(3,3,1805716817,1005,-1000000001008,'en',5,'easy','[["8x8;0,7;;;;", "target", null], ["8x8;1,54;;;;", "target", null]]',0,NULL,13,6);
INSERT INTO "drafts" VALUES(4,4,1805716833,1005,-1000000001008,'en',5,'easy','[["8x8;0,10,12;;;;", "stars", "easy"], ["8x8;4,2;;;R16,P27;", "target", "easy"], ["8x8;14,46;;;R25;", "target", "easy"], ["8x8;13,43,49;;;;", "stars", "easy"], ["8x8;5,3;;;B11;", "target", "easy"]]',0,NULL,NULL,NULL);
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
INSERT INTO "effects" VALUES(1,-1000000001008,3,1005,1805716800,'puzzle',11,'[]','[]',0,NULL,NULL,'');
INSERT INTO "effects" VALUES(2,1006,5,1006,1805716800,'puzzle',11,'[0]','[0, 17, 34]',1,NULL,NULL,'');
INSERT INTO "effects" VALUES(3,-1000000001008,5,1005,1805716801,NULL,NULL,'[]','[]',0,NULL,NULL,'');
INSERT INTO "effects" VALUES(4,-1000000001008,7,1005,1805716803,'puzzle',12,'[]','[]',0,NULL,NULL,'');
INSERT INTO "effects" VALUES(5,1006,9,1006,1805716824,'puzzle',13,'[0]','[0, 10, 20, 30]',0,NULL,NULL,'');
INSERT INTO "effects" VALUES(6,-1000000001008,10,1005,1805716833,'puzzle',15,'[]','[]',0,NULL,NULL,'');
INSERT INTO "effects" VALUES(7,-1000000001008,12,1005,1805716833,'puzzle',17,'[]','[]',0,NULL,NULL,'');
INSERT INTO "effects" VALUES(8,1007,11,1007,1805716833,'game',2,'[0]','[0]',0,NULL,NULL,'');
INSERT INTO "effects" VALUES(9,1007,7,1007,1805716833,'puzzle',13,'[0]','[0, 17]',0,NULL,NULL,'');
INSERT INTO "effects" VALUES(10,1007,13,1007,1805716834,'game',2,'[0]','[0, 11]',0,NULL,NULL,'');
INSERT INTO "effects" VALUES(11,1006,15,1006,1805716836,NULL,NULL,'[]','[]',0,'squares','1|pick|path|0|8x8;32;;u;;','');
INSERT INTO "effects" VALUES(12,-1000000001008,16,1005,1805716838,'puzzle',21,'[]','[]',0,NULL,NULL,'');
INSERT INTO "effects" VALUES(13,-1000000001008,17,1005,1805716838,NULL,NULL,'[]','[]',0,NULL,NULL,'');
INSERT INTO "effects" VALUES(14,-1000000001008,18,1006,1805716838,NULL,NULL,'[]','[]',0,NULL,NULL,'');
INSERT INTO "effects" VALUES(15,1002,1,1002,1805716800,NULL,NULL,'[]','[]',0,NULL,NULL,'obS3IeMUobg0oaBi YES2CTCjSAOTAGhm');
INSERT INTO "effects" VALUES(16,1005,5,1005,1805716816,NULL,NULL,'[]','[]',0,NULL,NULL,'H4Ph6GzuMMmbkYtc mudE-Y95qD2Ofn_m');
CREATE TABLE groups (turn INTEGER PRIMARY KEY, chat INTEGER NOT NULL UNIQUE);
INSERT INTO "groups" VALUES(1,-1000000001008);
INSERT INTO "groups" VALUES(2,-1000000001004);
INSERT INTO "groups" VALUES(3,-7);
CREATE TABLE host (
    person INTEGER,                         -- NULL until someone follows the link
    language TEXT,
    online INTEGER,                         -- when the bot last had all its updates; NULL while there is no host
    invitation TEXT                         -- the hash of the secret in the link that has yet to be followed
);
INSERT INTO "host" VALUES(1001,'uk',1805716800,'TwDPBoVZ61n4FkZO');
CREATE TABLE inbox (
    place INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    received INTEGER NOT NULL,
    event TEXT,                             -- NULL once it is answered or set aside
    message TEXT,                           -- hashes, by which an edit is told from a repeat
    fingerprint TEXT,
    crashes INTEGER NOT NULL DEFAULT 0,
    sent INTEGER NOT NULL DEFAULT 0         -- how many of its new messages have gone
, replies TEXT, bucket TEXT);
INSERT INTO "inbox" VALUES(1,'101',1805716800,NULL,'bGYdfVJptxcf0Zfn','mdzEGwNmNy3FfczY',0,0,NULL,'#1005');
INSERT INTO "inbox" VALUES(2,'102',1805716800,NULL,'_6tvUMGngGU81bxo','Z4SmJsXJetFN-lfw',0,0,NULL,'#1006');
INSERT INTO "inbox" VALUES(3,'103',1805716800,NULL,'hAmYt53DKeKkFxVy','fNtZvORaofNGFGZB',0,0,NULL,'#1007');
INSERT INTO "inbox" VALUES(4,'104',1805716800,NULL,'7URZg9P9A5BwBVpz','-poOva4EULNz4N8-',0,0,NULL,'#1005');
INSERT INTO "inbox" VALUES(40,'1034',1805716838,'{"kind": "Typed", "chat": {"id": -1000000001008, "topic": null}, "sender": {"id": 1005, "name": "Teacher", "language": "en", "is_language_guessed": false}, "message_id": 16, "date": 1805716838, "text": "/puzzle D4 H7", "reply_to": null, "about": "", "is_edit": false, "mentions": "", "replied_person": null}','J3VkVmcoNLBQoC0T','l5olRjukehhUTfNQ',0,0,'[{"kind": "send", "chat": {"kind": "chat", "id": -1000000001008, "topic": null}, "content": {"kind": "content", "text": "<b>\ud83e\udde9 Puzzle</b>\nGo from D4 to H7 in the fewest moves.\n\nTap the button and solve it privately.\nBegun by: 0\nSolved by: 0", "keyboard": [[{"kind": "button", "label": "\ud83e\udde9 Solve", "data": null, "url": "https://t.me/KnightPlaygroundBot?start=p_9ae93bf6dfc68fd458528137", "is_main": false}], [{"kind": "button", "label": "\ud83d\udccb Coach''s digest", "data": null, "url": "https://t.me/KnightPlaygroundBot?start=d_9ae93bf6dfc68fd458528137", "is_main": false}]], "scene": {"kind": "route", "board": {"kind": "board", "files": 8, "ranks": 8, "walls": {"set": []}, "pieces": [], "own_pieces": [], "knight_is_black": false, "ignores_attacks": false, "prey": null, "counts_exchanges": false}, "route": [27], "tour": false, "closed": false, "step": 0, "goal": 55, "stars": {"set": []}, "mistake": null, "retreat": null, "counts": [], "is_task": true, "hides_attacks": false, "choices": [], "arrows": [], "marked": [], "is_bent": false, "forked": []}, "theme": "light", "file": null, "instead": null, "language": "en"}, "reply_to": 16, "post_of": 21, "may_leave_topic": false, "remade_by": "", "is_game": false, "post_kind": ""}]','#1005');
INSERT INTO "inbox" VALUES(41,'1035',1805716838,'{"kind": "Typed", "chat": {"id": -1000000001008, "topic": null}, "sender": {"id": 1005, "name": "Teacher", "language": "en", "is_language_guessed": false}, "message_id": 17, "date": 1805716838, "text": "/race", "reply_to": null, "about": "", "is_edit": false, "mentions": "", "replied_person": null}','kfu4yO37MderRNm4','ogxLYwVxQtEsZWux',0,0,'[{"kind": "send", "chat": {"kind": "chat", "id": -1000000001008, "topic": null}, "content": {"kind": "content", "text": "<b>\ud83c\udfc1 Race: easy</b>\nGo from G8 to E4 in the fewest moves.\nAvoid pieces and attacked squares.\nBlack: bishop on D4.\nTap your moves: only you see them. To go back, tap an earlier square.", "keyboard": [[{"kind": "button", "label": "A8", "data": "1|race|3|56", "url": null, "is_main": false}, {"kind": "button", "label": "B8", "data": "1|race|3|57", "url": null, "is_main": false}, {"kind": "button", "label": "C8", "data": "1|race|3|58", "url": null, "is_main": false}, {"kind": "button", "label": "D8", "data": "1|race|3|59", "url": null, "is_main": false}, {"kind": "button", "label": "E8", "data": "1|race|3|60", "url": null, "is_main": false}, {"kind": "button", "label": "F8", "data": "1|race|3|61", "url": null, "is_main": false}, {"kind": "button", "label": "\u265eG8", "data": "1|race|3|62", "url": null, "is_main": true}, {"kind": "button", "label": "\u2716H8", "data": "1|race|3|63", "url": null, "is_main": false}], [{"kind": "button", "label": "\u2716A7", "data": "1|race|3|48", "url": null, "is_main": false}, {"kind": "button", "label": "B7", "data": "1|race|3|49", "url": null, "is_main": false}, {"kind": "button", "label": "C7", "data": "1|race|3|50", "url": null, "is_main": false}, {"kind": "button", "label": "D7", "data": "1|race|3|51", "url": null, "is_main": false}, {"kind": "button", "label": "E7", "data": "1|race|3|52", "url": null, "is_main": false}, {"kind": "button", "label": "F7", "data": "1|race|3|53", "url": null, "is_main": false}, {"kind": "button", "label": "\u2716G7", "data": "1|race|3|54", "url": null, "is_main": false}, {"kind": "button", "label": "H7", "data": "1|race|3|55", "url": null, "is_main": false}], [{"kind": "button", "label": "A6", "data": "1|race|3|40", "url": null, "is_main": false}, {"kind": "button", "label": "\u2716B6", "data": "1|race|3|41", "url": null, "is_main": false}, {"kind": "button", "label": "C6", "data": "1|race|3|42", "url": null, "is_main": false}, {"kind": "button", "label": "D6", "data": "1|race|3|43", "url": null, "is_main": false}, {"kind": "button", "label": "E6", "data": "1|race|3|44", "url": null, "is_main": false}, {"kind": "button", "label": "\u2716F6", "data": "1|race|3|45", "url": null, "is_main": false}, {"kind": "button", "label": "G6", "data": "1|race|3|46", "url": null, "is_main": false}, {"kind": "button", "label": "H6", "data": "1|race|3|47", "url": null, "is_main": false}], [{"kind": "button", "label": "A5", "data": "1|race|3|32", "url": null, "is_main": false}, {"kind": "button", "label": "B5", "data": "1|race|3|33", "url": null, "is_main": false}, {"kind": "button", "label": "\u2716C5", "data": "1|race|3|34", "url": null, "is_main": false}, {"kind": "button", "label": "D5", "data": "1|race|3|35", "url": null, "is_main": false}, {"kind": "button", "label": "\u2716E5", "data": "1|race|3|36", "url": null, "is_main": false}, {"kind": "button", "label": "F5", "data": "1|race|3|37", "url": null, "is_main": false}, {"kind": "button", "label": "G5", "data": "1|race|3|38", "url": null, "is_main": false}, {"kind": "button", "label": "H5", "data": "1|race|3|39", "url": null, "is_main": false}], [{"kind": "button", "label": "A4", "data": "1|race|3|24", "url": null, "is_main": false}, {"kind": "button", "label": "B4", "data": "1|race|3|25", "url": null, "is_main": false}, {"kind": "button", "label": "C4", "data": "1|race|3|26", "url": null, "is_main": false}, {"kind": "button", "label": "\u265dD4", "data": "1|race|3|27", "url": null, "is_main": false}, {"kind": "button", "label": "\ud83c\udfafE4", "data": "1|race|3|28", "url": null, "is_main": true}, {"kind": "button", "label": "F4", "data": "1|race|3|29", "url": null, "is_main": false}, {"kind": "button", "label": "G4", "data": "1|race|3|30", "url": null, "is_main": false}, {"kind": "button", "label": "H4", "data": "1|race|3|31", "url": null, "is_main": false}], [{"kind": "button", "label": "A3", "data": "1|race|3|16", "url": null, "is_main": false}, {"kind": "button", "label": "B3", "data": "1|race|3|17", "url": null, "is_main": false}, {"kind": "button", "label": "\u2716C3", "data": "1|race|3|18", "url": null, "is_main": false}, {"kind": "button", "label": "D3", "data": "1|race|3|19", "url": null, "is_main": false}, {"kind": "button", "label": "\u2716E3", "data": "1|race|3|20", "url": null, "is_main": false}, {"kind": "button", "label": "F3", "data": "1|race|3|21", "url": null, "is_main": false}, {"kind": "button", "label": "G3", "data": "1|race|3|22", "url": null, "is_main": false}, {"kind": "button", "label": "H3", "data": "1|race|3|23", "url": null, "is_main": false}], [{"kind": "button", "label": "A2", "data": "1|race|3|8", "url": null, "is_main": false}, {"kind": "button", "label": "\u2716B2", "data": "1|race|3|9", "url": null, "is_main": false}, {"kind": "button", "label": "C2", "data": "1|race|3|10", "url": null, "is_main": false}, {"kind": "button", "label": "D2", "data": "1|race|3|11", "url": null, "is_main": false}, {"kind": "button", "label": "E2", "data": "1|race|3|12", "url": null, "is_main": false}, {"kind": "button", "label": "\u2716F2", "data": "1|race|3|13", "url": null, "is_main": false}, {"kind": "button", "label": "G2", "data": "1|race|3|14", "url": null, "is_main": false}, {"kind": "button", "label": "H2", "data": "1|race|3|15", "url": null, "is_main": false}], [{"kind": "button", "label": "\u2716A1", "data": "1|race|3|0", "url": null, "is_main": false}, {"kind": "button", "label": "B1", "data": "1|race|3|1", "url": null, "is_main": false}, {"kind": "button", "label": "C1", "data": "1|race|3|2", "url": null, "is_main": false}, {"kind": "button", "label": "D1", "data": "1|race|3|3", "url": null, "is_main": false}, {"kind": "button", "label": "E1", "data": "1|race|3|4", "url": null, "is_main": false}, {"kind": "button", "label": "F1", "data": "1|race|3|5", "url": null, "is_main": false}, {"kind": "button", "label": "\u2716G1", "data": "1|race|3|6", "url": null, "is_main": false}, {"kind": "button", "label": "H1", "data": "1|race|3|7", "url": null, "is_main": false}]], "scene": {"kind": "route", "board": {"kind": "board", "files": 8, "ranks": 8, "walls": {"set": []}, "pieces": [[27, "B"]], "own_pieces": [], "knight_is_black": false, "ignores_attacks": false, "prey": null, "counts_exchanges": false}, "route": [62], "tour": false, "closed": false, "step": 0, "goal": 28, "stars": {"set": []}, "mistake": null, "retreat": null, "counts": [], "is_task": true, "hides_attacks": false, "choices": [], "arrows": [], "marked": [], "is_bent": false, "forked": []}, "theme": "light", "file": null, "instead": null, "language": "en"}, "reply_to": 17, "post_of": 3, "may_leave_topic": false, "remade_by": "", "is_game": true, "post_kind": "race"}]','#1005');
INSERT INTO "inbox" VALUES(42,'1036',1805716838,'{"kind": "Typed", "chat": {"id": -1000000001008, "topic": null}, "sender": {"id": 1006, "name": "Pupil A", "language": "en", "is_language_guessed": false}, "message_id": 18, "date": 1805716838, "text": "/duel", "reply_to": null, "about": "", "is_edit": false, "mentions": "", "replied_person": null}','iFcLcQlHfwuluv47','x7XARQj4JAb5e2RD',0,0,'[{"kind": "send", "chat": {"kind": "chat", "id": -1000000001008, "topic": null}, "content": {"kind": "content", "text": "<b>\u2694\ufe0f Duel</b>\n\ud83d\udd35 Pupil A\nMove the knight in turn from A2, never to a square it has stood on. Whoever can''t move loses.\nBoard: 5\u00d75.\nWho will play? Tap Join.", "keyboard": [[{"kind": "button", "label": "\u2694\ufe0f Join", "data": "1|duel-join|6", "url": null, "is_main": true}], [{"kind": "button", "label": "Cancel", "data": "1|duel-quit|6", "url": null, "is_main": false}]], "scene": {"kind": "duel", "board": {"kind": "board", "files": 5, "ranks": 5, "walls": {"set": []}, "pieces": [], "own_pieces": [], "knight_is_black": false, "ignores_attacks": false, "prey": null, "counts_exchanges": false}, "route": [5], "choices": [], "losing_step": null, "winning_move": null}, "theme": "light", "file": null, "instead": null, "language": "en"}, "reply_to": 18, "post_of": 6, "may_leave_topic": false, "remade_by": "", "is_game": true, "post_kind": "duel"}]','#1006');
INSERT INTO "inbox" VALUES(43,'1037',1805716838,'{"kind": "Typed", "chat": {"id": 1007, "topic": null}, "sender": {"id": 1007, "name": "\u0423\u0447\u0435\u043d\u044c \u0411", "language": "uk", "is_language_guessed": false}, "message_id": 20, "date": 1805716838, "text": "/puzzle A1 H8", "reply_to": null, "about": "", "is_edit": false, "mentions": "", "replied_person": null}','SdcAi7HF75tCU0w7','CHMmDEFrF9P-Jhvx',0,0,'[{"kind": "send", "chat": {"kind": "chat", "id": 1007, "topic": null}, "content": {"kind": "content", "text": "<b>\ud83e\udde9 \u0417\u0430\u0434\u0430\u0447\u0430</b>\n\u0414\u0456\u0439\u0434\u0456\u0442\u044c \u0437 A1 \u043d\u0430 H8 \u043d\u0430\u0439\u043a\u043e\u0440\u043e\u0442\u0448\u0438\u043c \u0448\u043b\u044f\u0445\u043e\u043c.\n\u041e\u0431\u0435\u0440\u0456\u0442\u044c \u0445\u0456\u0434 \u0430\u0431\u043e \u043d\u0430\u043f\u0438\u0448\u0456\u0442\u044c \u0439\u043e\u0433\u043e.", "keyboard": [[{"kind": "button", "label": "B3", "data": "1|move|puzzle|20|1|17", "url": null, "is_main": false}, {"kind": "button", "label": "C2", "data": "1|move|puzzle|20|1|10", "url": null, "is_main": false}], [{"kind": "button", "label": "\u21a9 \u041d\u0430\u0437\u0430\u0434", "data": "1|undo|puzzle|20|1|0", "url": null, "is_main": false}, {"kind": "button", "label": "\ud83d\udca1 \u041f\u0456\u0434\u043a\u0430\u0437\u043a\u0430", "data": "1|hint|puzzle|20|aim", "url": null, "is_main": false}, {"kind": "button", "label": "\ud83d\udd04 \u0417\u0430\u043d\u043e\u0432\u043e", "data": "1|restart|puzzle|20", "url": null, "is_main": false}], [{"kind": "button", "label": "\u0412\u0456\u0434\u043f\u043e\u0432\u0456\u0434\u044c", "data": "1|answer|puzzle|20", "url": null, "is_main": false}, {"kind": "button", "label": "\u0412\u0438\u0439\u0442\u0438", "data": "1|leave|puzzle|20", "url": null, "is_main": false}]], "scene": {"kind": "route", "board": {"kind": "board", "files": 8, "ranks": 8, "walls": {"set": []}, "pieces": [], "own_pieces": [], "knight_is_black": false, "ignores_attacks": false, "prey": null, "counts_exchanges": false}, "route": [0], "tour": false, "closed": false, "step": 0, "goal": 63, "stars": {"set": []}, "mistake": null, "retreat": null, "counts": [], "is_task": true, "hides_attacks": false, "choices": [17, 10], "arrows": [], "marked": [], "is_bent": false, "forked": []}, "theme": "light", "file": null, "instead": null, "language": "uk"}, "reply_to": null, "post_of": null, "may_leave_topic": false, "remade_by": "", "is_game": false, "post_kind": ""}]','#1007');
INSERT INTO "inbox" VALUES(44,'1038',1805716838,'{"kind": "Typed", "chat": {"id": 1006, "topic": null}, "sender": {"id": 1006, "name": "Pupil A", "language": "en", "is_language_guessed": false}, "message_id": 19, "date": 1805716838, "text": "/path A5 C7", "reply_to": null, "about": "", "is_edit": false, "mentions": "", "replied_person": null}','c_YNGWKP_fxV9f_B','Dcxkq1NO6m7-DnQk',0,0,'[{"kind": "send", "chat": {"kind": "chat", "id": 1006, "topic": null}, "content": {"kind": "content", "text": "<b>Shortest route: 4 moves</b>\nA5 \u2192 B3 \u2192 D4 \u2192 B5 \u2192 C7\nThere are 23 shortest routes.", "keyboard": [[{"kind": "button", "label": "\u23ee\ufe0f", "data": "1|path|0|0|8x8;32,50;;;;", "url": null, "is_main": false}, {"kind": "button", "label": "\u25c0\ufe0f", "data": "1|path|0|<3|8x8;32,50;;;;", "url": null, "is_main": false}, {"kind": "button", "label": "\u25b6\ufe0f", "data": "1|path|0|>1|8x8;32,50;;;;", "url": null, "is_main": false}, {"kind": "button", "label": "\u23ed\ufe0f", "data": "1|path|0|4|8x8;32,50;;;;", "url": null, "is_main": false}], [{"kind": "button", "label": "\u2190", "data": "1|path|<22||8x8;32,50;;;;", "url": null, "is_main": false}, {"kind": "button", "label": "\ud83d\udd00 1 of 23", "data": "1|path|>1||8x8;32,50;;;;", "url": null, "is_main": false}, {"kind": "button", "label": "\u2192", "data": "1|path|>1||8x8;32,50;;;;", "url": null, "is_main": false}], [{"kind": "button", "label": "\ud83c\udfac Animate", "data": "1|path|0|a|8x8;32,50;;;;", "url": null, "is_main": false}, {"kind": "button", "label": "Why 4?", "data": "1|why|0||8x8;32,50;;;;", "url": null, "is_main": false}]], "scene": {"kind": "route", "board": {"kind": "board", "files": 8, "ranks": 8, "walls": {"set": []}, "pieces": [], "own_pieces": [], "knight_is_black": false, "ignores_attacks": false, "prey": null, "counts_exchanges": false}, "route": [32, 17, 27, 33, 50], "tour": false, "closed": false, "step": null, "goal": 50, "stars": {"set": []}, "mistake": null, "retreat": null, "counts": [], "is_task": false, "hides_attacks": false, "choices": [], "arrows": [], "marked": [], "is_bent": false, "forked": []}, "theme": "light", "file": null, "instead": null, "language": "en"}, "reply_to": null, "post_of": null, "may_leave_topic": false, "remade_by": "", "is_game": false, "post_kind": ""}]','#1006');
CREATE TABLE kept_hints (
    puzzle INTEGER NOT NULL REFERENCES puzzles ON DELETE CASCADE,
    person INTEGER NOT NULL,
    hint_kinds TEXT NOT NULL,
    PRIMARY KEY (puzzle, person)
) WITHOUT ROWID;
INSERT INTO "kept_hints" VALUES(13,77,'aim');
CREATE TABLE lessons (
    turn INTEGER PRIMARY KEY,               -- a person's highest is where they stopped
    person INTEGER NOT NULL,
    lesson INTEGER NOT NULL,
    route TEXT NOT NULL,
    hint_kinds TEXT NOT NULL,
    mistake INTEGER,
    is_solved INTEGER NOT NULL,             -- this time
    stars INTEGER NOT NULL,                 -- the best of all times
    used INTEGER NOT NULL, former_route TEXT NOT NULL DEFAULT '[]',
    UNIQUE (person, lesson)
);
INSERT INTO "lessons" VALUES(-1,1006,1,'[1]','',NULL,0,0,1805716835,'[]');
INSERT INTO "lessons" VALUES(0,1002,2,'[18]','',NULL,0,0,1805716826,'[18, 7]');
CREATE TABLE members (
    number INTEGER PRIMARY KEY AUTOINCREMENT,               -- a coach names a pupil by it
    chat INTEGER NOT NULL,
    person INTEGER NOT NULL,
    name TEXT,                                              -- given by the coach
    is_admin INTEGER NOT NULL DEFAULT 0,
    is_told INTEGER NOT NULL DEFAULT 0, is_listed INTEGER NOT NULL DEFAULT 1, is_guest INTEGER NOT NULL DEFAULT 0,                     -- that the group's admins see their progress
    UNIQUE (chat, person)
);
INSERT INTO "members" VALUES(1,-1,11,NULL,0,0,1,0);
INSERT INTO "members" VALUES(2,-1,12,NULL,0,0,0,0);
INSERT INTO "members" VALUES(11,-1000000001008,1005,NULL,1,0,1,0);
INSERT INTO "members" VALUES(12,-1000000001008,1006,NULL,0,1,1,0);
INSERT INTO "members" VALUES(13,-1000000001008,1007,NULL,0,1,1,0);
CREATE TABLE people (id INTEGER PRIMARY KEY, name TEXT NOT NULL, solved_earlier INTEGER NOT NULL DEFAULT 0, language TEXT);
INSERT INTO "people" VALUES(11,'Pupil 1',0,'uk');
INSERT INTO "people" VALUES(12,'Pupil 2',0,'en');
INSERT INTO "people" VALUES(1002,'Pupil 1',0,NULL);
INSERT INTO "people" VALUES(1003,'Учень 2',41,NULL);
INSERT INTO "people" VALUES(1006,'Pupil A',0,'en');
INSERT INTO "people" VALUES(1007,'Учень Б',0,'uk');
CREATE TABLE pictures (
    turn INTEGER PRIMARY KEY,               -- the lowest is the first to go
    key TEXT NOT NULL UNIQUE,               -- a hash of the scene
    file_id TEXT NOT NULL,
    edition TEXT NOT NULL,                  -- a hash of the drawing code and the token
    used INTEGER NOT NULL
);
INSERT INTO "pictures" VALUES(1,'7lXQm-CO0zcXJnV_','stored-photo','8DeU_OoZWhpaaEsK',1805716863);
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
INSERT INTO "posts" VALUES(1,'race',1,-1000000001004,NULL,'en','{"position":"8x8;0,34;;;;","level":null,"first":null,"has_pointer":0}','[[1003,"Учень 2"]]',2,NULL,1805716800);
INSERT INTO "posts" VALUES(2,'race',2,-1000000001004,NULL,'en','{"position":"8x8;0,27;;;;","level":null,"first":1,"has_pointer":0}','[]',4,1805717401,1805716801);
INSERT INTO "posts" VALUES(3,'race',3,-1000000001008,NULL,'en','{"position":"8x8;62,28;;;B27;","level":"easy","first":null,"has_pointer":0}','[]',0,1805717438,1805716838);
INSERT INTO "posts" VALUES(4,'duel',1,-1000000001004,NULL,'en','{"position":"5x5;1;;;24;AQ","stage":"waiting","level":null,"challenger":0,"is_start_named":0,"loser":null}','[[1002,"Pupil 1"],[0,""]]',2,1805717100,1805716800);
INSERT INTO "posts" VALUES(5,'duel',2,1002,NULL,'en','{"position":"2x3;0;;;;Dw","stage":"decided","level":"hard","challenger":0,"is_start_named":1,"loser":1}','[[1002,""],[0,""]]',2,NULL,1805716800);
INSERT INTO "posts" VALUES(6,'duel',3,1002,NULL,'en','{"position":"2x3;0;;;;Dw","stage":"decided","level":"hard","challenger":1,"is_start_named":1,"loser":1}','[[0,""],[1002,""]]',3,NULL,1805716801);
INSERT INTO "posts" VALUES(7,'duel',4,1002,NULL,'en','{"position":"6x6;0;;;;AQ","stage":"playing","level":"medium","challenger":0,"is_start_named":1,"loser":null}','[[1002,""],[0,""]]',5,1805803201,1805716801);
INSERT INTO "posts" VALUES(8,'duel',5,1007,NULL,'uk','{"position":"5x5;5;;;;AQ","stage":"playing","level":"easy","challenger":0,"is_start_named":0,"loser":null}','[[1007,""],[0,""]]',16,1805803235,1805716835);
INSERT INTO "posts" VALUES(9,'duel',6,-1000000001008,NULL,'en','{"position":"5x5;5;;;;AQ","stage":"waiting","level":null,"challenger":0,"is_start_named":0,"loser":null}','[[1006,"Pupil A"],[0,""]]',NULL,1805717138,1805716838);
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
INSERT INTO "prompts" VALUES(1,1002,1002,'','time','1|hw-hour|1|1806040800',NULL,1805716804);
INSERT INTO "prompts" VALUES(2,-1000000001008,1006,'','squares','1|pick|path|0|0|8x8;;;;;',15,1805716837);
INSERT INTO "prompts" VALUES(3,-1000000001004,1002,'BICJfxP7MT08OZY5','detail','1|unfinished|puzzle|1805716800||| 2 medium   until Europe/Kyiv',1,1805716800);
CREATE TABLE puzzles (
    id INTEGER PRIMARY KEY AUTOINCREMENT,   -- ids are on buttons, so none is ever used again
    key TEXT NOT NULL UNIQUE,
    position TEXT NOT NULL,
    level TEXT,
    kind TEXT NOT NULL DEFAULT 'target', in_set INTEGER REFERENCES sets ON DELETE CASCADE, is_revealed INTEGER NOT NULL DEFAULT 0);
INSERT INTO "puzzles" VALUES(1,'111111111111111111111111','8x8;0,17;;;;','easy','target',1,0);
INSERT INTO "puzzles" VALUES(2,'222222222222222222222222','8x8;0,17,34;;;;','easy','stars',2,0);
INSERT INTO "puzzles" VALUES(3,'333333333333333333333333','8x8;35,50;;;R56,K60;','easy','fork',3,0);
INSERT INTO "puzzles" VALUES(4,'780dc66eaad047554f8f01df','8x8;0,17;;;;','easy','target',4,0);
INSERT INTO "puzzles" VALUES(5,'f810044986fde82e481a07a0','8x8;0,17;;;;','easy','target',5,0);
INSERT INTO "puzzles" VALUES(6,'add0a5ce3a28824068b40ed9','8x8;0,17;;;;','easy','target',6,0);
INSERT INTO "puzzles" VALUES(7,'6fcc6cdcbd2d44c77f516529','8x8;0,34;;;;',NULL,'target',7,0);
INSERT INTO "puzzles" VALUES(11,'41a45b25daa5a0c3cac1fcac','8x8;0,34;;;;',NULL,'target',11,0);
INSERT INTO "puzzles" VALUES(12,'30926817fa0e6de24c74dcc2','8x8;63,29;;;;',NULL,'target',12,0);
INSERT INTO "puzzles" VALUES(13,'6bd096755c20858122c700d9','8x8;0,7;;;;',NULL,'target',13,0);
INSERT INTO "puzzles" VALUES(14,'0a0b96cdee672298b95abccd','8x8;1,54;;;;',NULL,'target',13,0);
INSERT INTO "puzzles" VALUES(15,'a7135852f8089d3bf1d46c98','8x8;9,41;;;R30;','easy','target',15,0);
INSERT INTO "puzzles" VALUES(16,'84a97c71540c343a88c3b4a7','8x8;39,19,24;;;;','easy','stars',15,0);
INSERT INTO "puzzles" VALUES(17,'52fab5da9db2bd49ca2e3b1d','8x8;27,15;;;P25,B28;','easy','target',17,0);
INSERT INTO "puzzles" VALUES(18,'fd9d6fbdd5fa0eeb1dc99667','8x8;6,21,26;;;;','easy','stars',17,0);
INSERT INTO "puzzles" VALUES(19,'7dbe19b3e15ef3c111e53365','8x8;15,13;;;B23;','easy','target',17,0);
INSERT INTO "puzzles" VALUES(20,'b907e311a8e751c37bde133b','8x8;0,63;;;;',NULL,'target',20,0);
INSERT INTO "puzzles" VALUES(21,'9ae93bf6dfc68fd458528137','8x8;27,55;;;;',NULL,'target',21,0);
CREATE TABLE questions (key TEXT PRIMARY KEY, position TEXT NOT NULL, used INTEGER NOT NULL);
INSERT INTO "questions" VALUES('7lXQm-CO0zcXJnV_','7x7;0;;;;',1805716863);
INSERT INTO "questions" VALUES('8DeU_OoZWhpaaEsK','6x6;0;;;;',1805716863);
CREATE TABLE racers (
    race INTEGER NOT NULL REFERENCES posts ON DELETE CASCADE,
    person INTEGER NOT NULL,
    route TEXT NOT NULL,                    -- JSON: its squares, from the start
    PRIMARY KEY (race, person)
) WITHOUT ROWID;
INSERT INTO "racers" VALUES(2,1002,'[0, 17]');
CREATE TABLE reminders (
    puzzle INTEGER NOT NULL REFERENCES puzzles ON DELETE CASCADE,   -- the first of its set
    person INTEGER NOT NULL,
    PRIMARY KEY (puzzle, person)
) WITHOUT ROWID;
INSERT INTO "reminders" VALUES(4,11);
CREATE TABLE results (
    puzzle INTEGER NOT NULL REFERENCES puzzles ON DELETE CASCADE,
    person INTEGER NOT NULL,
    chat INTEGER NOT NULL,                  -- the puzzle's, repeated so that one index answers /top
    route TEXT NOT NULL,
    attempts INTEGER NOT NULL DEFAULT 0,
    solved INTEGER, mistake INTEGER, hint_kinds TEXT NOT NULL DEFAULT '', faults TEXT NOT NULL DEFAULT '', played INTEGER, former_route TEXT NOT NULL DEFAULT '[]', is_aided INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (puzzle, person)
) WITHOUT ROWID;
INSERT INTO "results" VALUES(4,11,-1,'[0]',0,NULL,NULL,'','',NULL,'[]',1);
INSERT INTO "results" VALUES(4,12,-1,'[0]',0,NULL,NULL,'','',NULL,'[]',0);
INSERT INTO "results" VALUES(7,1003,1003,'[0]',0,NULL,NULL,'','',NULL,'[0, 10]',0);
INSERT INTO "results" VALUES(11,1006,-1000000001008,'[0, 17, 34]',1,1805716800,NULL,'','',1805716800,'[]',0);
INSERT INTO "results" VALUES(12,1007,-1000000001008,'[63]',0,NULL,NULL,'','',NULL,'[]',0);
INSERT INTO "results" VALUES(13,1006,-1000000001008,'[0, 10, 20, 30]',0,NULL,NULL,'','',1805716824,'[]',0);
INSERT INTO "results" VALUES(13,1007,-1000000001008,'[0, 17]',0,NULL,NULL,'aim','',1805716833,'[]',0);
INSERT INTO "results" VALUES(14,1006,-1000000001008,'[1]',0,NULL,NULL,'','',NULL,'[]',0);
INSERT INTO "results" VALUES(14,1007,-1000000001008,'[1]',0,NULL,NULL,'','',NULL,'[]',0);
INSERT INTO "results" VALUES(20,1007,1007,'[0]',0,NULL,NULL,'','',NULL,'[]',0);
CREATE TABLE schedules (
    chat INTEGER PRIMARY KEY,
    topic INTEGER,
    language TEXT NOT NULL,
    time TEXT NOT NULL,
    level TEXT NOT NULL,
    due INTEGER,                            -- NULL while paused or waiting for a time zone
    puzzle INTEGER,
    untried INTEGER NOT NULL
, trouble TEXT NOT NULL DEFAULT '', count INTEGER NOT NULL DEFAULT 1, days TEXT NOT NULL DEFAULT '0123456', kind TEXT NOT NULL DEFAULT 'route');
INSERT INTO "schedules" VALUES(-1000000001008,NULL,'en','17:00','medium',1805727600,NULL,0,'',1,'0123456','route');
INSERT INTO "schedules" VALUES(-1,NULL,'en','17:00','hard',1805814000,NULL,0,'',3,'13','fork');
CREATE TABLE sent_tasks (
    turn INTEGER PRIMARY KEY,
    chat INTEGER NOT NULL,
    person INTEGER NOT NULL,
    question TEXT NOT NULL,
    sent INTEGER NOT NULL,
    UNIQUE (person, chat)
);
INSERT INTO "sent_tasks" VALUES(1,1007,1007,'8x8;32,50;;;;',1805716837);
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
INSERT INTO "sets" VALUES(1,-1,NULL,'en',7,1805716863,NULL,NULL,0,0,0,0);
INSERT INTO "sets" VALUES(2,-1,NULL,'en',7,1805716863,NULL,NULL,0,0,0,0);
INSERT INTO "sets" VALUES(3,-1,NULL,'en',7,1805716863,NULL,NULL,0,0,0,0);
INSERT INTO "sets" VALUES(4,-1,NULL,'en',0,1805716800,1805717700,NULL,1,1,0,0);
INSERT INTO "sets" VALUES(5,-1,NULL,'en',0,1805716800,NULL,NULL,0,1,0,1);
INSERT INTO "sets" VALUES(6,11,NULL,'en',0,1805716800,NULL,4,0,0,0,0);
INSERT INTO "sets" VALUES(7,1003,NULL,'uk',0,1805716858,NULL,NULL,0,0,0,0);
INSERT INTO "sets" VALUES(11,-1000000001008,NULL,'en',4,1805716800,NULL,NULL,0,1,0,0);
INSERT INTO "sets" VALUES(12,-1000000001008,NULL,'en',8,1805716803,NULL,NULL,0,1,0,1);
INSERT INTO "sets" VALUES(13,-1000000001008,NULL,'en',9,1805716817,NULL,NULL,0,0,0,0);
INSERT INTO "sets" VALUES(15,-1000000001008,NULL,'en',11,1805716833,1806076800,NULL,0,0,0,0);
INSERT INTO "sets" VALUES(17,-1000000001008,NULL,'en',13,1805716833,1805717733,NULL,1,0,0,0);
INSERT INTO "sets" VALUES(20,1007,NULL,'uk',0,1805716838,NULL,NULL,0,0,0,0);
INSERT INTO "sets" VALUES(21,-1000000001008,NULL,'en',0,1805716838,NULL,NULL,0,0,0,0);
CREATE TABLE "tours" (
    id INTEGER PRIMARY KEY AUTOINCREMENT, person INTEGER NOT NULL, position TEXT NOT NULL, used INTEGER NOT NULL
, former_route TEXT NOT NULL DEFAULT '[]', mistake INTEGER);
INSERT INTO "tours" VALUES(1,1003,'5x5;0;;;;AQ',1805716863,'[0, 7, 4]',NULL);
INSERT INTO "tours" VALUES(2,1007,'5x5;0;;;;Dw',1805716834,'[]',NULL);
CREATE INDEX inbox_by_message ON inbox (message);
CREATE INDEX results_by_person ON results (person);
CREATE INDEX askers_by_person ON askers (person);
CREATE INDEX inbox_by_bucket ON inbox (bucket);
CREATE INDEX games_by_person ON "tours" (person, used);
CREATE INDEX members_by_person ON members (person);
CREATE UNIQUE INDEX chats_by_key ON chats (key);
CREATE INDEX drafts_by_person ON drafts (person, turn);
CREATE INDEX drafts_by_set ON drafts (posted);
CREATE INDEX reminders_by_person ON reminders (person);
CREATE INDEX results_by_chat ON results (chat, person, solved, is_aided);
CREATE INDEX prompts_by_person ON prompts (person);
CREATE INDEX effects_by_person ON effects (person);
CREATE INDEX sets_by_chat ON sets (chat);
CREATE INDEX open_sets ON sets (chat, deadline) WHERE is_open;
CREATE INDEX puzzles_by_set ON puzzles (in_set);
CREATE VIEW puzzles_in_sets AS
    SELECT puzzles.*, chat, created, deadline, copy_of, is_contest, is_closed, is_open,
        NOT is_uncounted AND NOT is_withdrawn AS is_counted
    FROM puzzles JOIN sets ON sets.id = in_set;
CREATE INDEX posts_by_chat ON posts (chat, kind, id);
CREATE INDEX posts_by_due ON posts (due) WHERE due IS NOT NULL;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('puzzles',21);
INSERT INTO "sqlite_sequence" VALUES('drafts',4);
INSERT INTO "sqlite_sequence" VALUES('members',13);
INSERT INTO "sqlite_sequence" VALUES('tours',2);
INSERT INTO "sqlite_sequence" VALUES('posts',9);
COMMIT;
