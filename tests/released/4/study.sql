PRAGMA application_id = 1651269986;
PRAGMA user_version = 4;
BEGIN TRANSACTION;
CREATE TABLE attempts (
        user INTEGER NOT NULL REFERENCES users, key TEXT NOT NULL, problem TEXT NOT NULL,
        solved INTEGER NOT NULL, rank INTEGER, at REAL NOT NULL, weakness REAL NOT NULL DEFAULT 0, PRIMARY KEY (user, key)
    );
CREATE TABLE first_tries (
        user INTEGER NOT NULL REFERENCES users, problem TEXT NOT NULL, key TEXT NOT NULL,
        PRIMARY KEY (user, problem)
    );
CREATE TABLE games (
        id INTEGER PRIMARY KEY AUTOINCREMENT, owner INTEGER NOT NULL REFERENCES users,
        digest TEXT NOT NULL, name TEXT NOT NULL, black TEXT NOT NULL, white TEXT NOT NULL,
        result TEXT NOT NULL, state TEXT NOT NULL DEFAULT 'offered', colour TEXT,
        error TEXT NOT NULL DEFAULT '', record TEXT NOT NULL, UNIQUE (owner, digest)
    );
CREATE TABLE imports (
        number INTEGER PRIMARY KEY AUTOINCREMENT, owner INTEGER REFERENCES users,
        problem TEXT NOT NULL, details TEXT NOT NULL, model TEXT NOT NULL, blocks BLOB NOT NULL
    , book TEXT NOT NULL DEFAULT '', source TEXT NOT NULL DEFAULT '');
CREATE TABLE job_bodies (
        job INTEGER PRIMARY KEY REFERENCES jobs ON DELETE CASCADE, body BLOB NOT NULL
    );
CREATE TABLE job_problems (
        job INTEGER NOT NULL REFERENCES jobs ON DELETE CASCADE, number INTEGER NOT NULL,
        book TEXT NOT NULL, source TEXT NOT NULL, problem TEXT NOT NULL, details TEXT NOT NULL,
        model TEXT NOT NULL, blocks BLOB NOT NULL, PRIMARY KEY (job, number)
    );
CREATE TABLE jobs (
        id INTEGER PRIMARY KEY AUTOINCREMENT, owner INTEGER NOT NULL REFERENCES users,
        request TEXT NOT NULL, state TEXT NOT NULL DEFAULT 'reading',
        done INTEGER NOT NULL DEFAULT 0, total INTEGER NOT NULL DEFAULT 0,
        summary TEXT NOT NULL DEFAULT '{}', error TEXT NOT NULL DEFAULT ''
    );
CREATE TABLE missed_problems (
        user INTEGER NOT NULL REFERENCES users, problem TEXT NOT NULL, details TEXT NOT NULL,
        PRIMARY KEY (user, problem)
    );
CREATE TABLE revisions (owner INTEGER PRIMARY KEY, revision INTEGER NOT NULL);
CREATE TABLE scrabble_answers (
        user INTEGER NOT NULL REFERENCES users, token TEXT NOT NULL, key TEXT NOT NULL,
        answer TEXT NOT NULL, is_right INTEGER NOT NULL, at REAL NOT NULL, PRIMARY KEY (user, token)
    );
INSERT INTO "scrabble_answers" VALUES(1,'once','4dc82e3501ca53aa','8G RAT',0,1.79885172772434711457e+09);
CREATE TABLE scrabble_cards (
        user INTEGER NOT NULL REFERENCES users, key TEXT NOT NULL, due REAL NOT NULL,
        card TEXT NOT NULL, PRIMARY KEY (user, key)
    );
INSERT INTO "scrabble_cards" VALUES(1,'4dc82e3501ca53aa',1.79885232772434711457e+09,'{"card_id": 0, "state": 1, "step": 0, "stability": 0.212, "difficulty": 6.4133, "due": "2027-01-02T01:12:07.724347+00:00", "last_review": "2027-01-02T01:02:07.724347+00:00"}');
CREATE TABLE scrabble_drills (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        game INTEGER NOT NULL REFERENCES scrabble_games ON DELETE CASCADE, player TEXT NOT NULL,
        kind TEXT NOT NULL, key TEXT NOT NULL, cost REAL NOT NULL, details TEXT NOT NULL
    );
INSERT INTO "scrabble_drills" VALUES(1,1,'Ann_Lee','position','4dc82e3501ca53aa',0.23565,'{"board":".................................................................................................................................................................................................................................","rack":"AEINRST","lead":0,"known":"","turn":1,"played":{"location":"8G","move":"RAT","points":6},"was_withdrawn":false,"spread_lost":49.3,"win_lost":0.211,"best":{"location":"8D","move":"RETAINS","points":66},"moves":[{"location":"8D","move":"RETAINS","points":66,"rank":1,"equity":65.3,"findable":0.8043,"win_chance":0.717,"spread":66.0,"is_worse":false,"tried":false,"off_list":[],"unsure":[]},{"location":"8H","move":"RETAINS","points":66,"rank":2,"equity":65.3,"findable":0.8043,"win_chance":0.717,"spread":66.0,"is_worse":false,"tried":false,"off_list":[],"unsure":[]},{"location":"8C","move":"RETAINS","points":66,"rank":3,"equity":65.3,"findable":0.8043,"win_chance":0.717,"spread":66.0,"is_worse":false,"tried":false,"off_list":[],"unsure":[]},{"location":"8G","move":"RETAINS","points":66,"rank":4,"equity":66.0,"findable":0.8043,"win_chance":0.717,"spread":66.0,"is_worse":false,"tried":false,"off_list":[],"unsure":[]},{"location":"","move":"-R","points":0,"rank":5,"equity":34.16015625,"findable":null,"win_chance":0.533,"spread":22.7,"is_worse":true,"tried":false,"off_list":[],"unsure":[]},{"location":"","move":"-I","points":0,"rank":6,"equity":34.4453125,"findable":null,"win_chance":0.532,"spread":22.5,"is_worse":true,"tried":false,"off_list":[],"unsure":[]},{"location":"8G","move":"AT","points":4,"rank":7,"equity":27.64375,"findable":0.0047,"win_chance":0.521,"spread":20.0,"is_worse":true,"tried":false,"off_list":[],"unsure":[]},{"location":"8H","move":"AT","points":4,"rank":8,"equity":28.34375,"findable":0.0047,"win_chance":0.52,"spread":20.0,"is_worse":true,"tried":false,"off_list":[],"unsure":[]},{"location":"8G","move":"RAT","points":6,"rank":11,"equity":22.51953125,"findable":0.0054,"win_chance":0.506,"spread":16.7,"is_worse":true,"tried":true,"off_list":[],"unsure":[]}]}');
INSERT INTO "scrabble_drills" VALUES(2,1,'Ann_Lee','anagram','RETAINS',49.3,'{"word":"RETAINS","anagrams":[],"unsure":[]}');
CREATE TABLE scrabble_games (
        id INTEGER PRIMARY KEY AUTOINCREMENT, owner INTEGER NOT NULL REFERENCES users,
        digest TEXT NOT NULL, name TEXT NOT NULL, day TEXT NOT NULL, is_dated INTEGER NOT NULL,
        first TEXT NOT NULL, second TEXT NOT NULL,
        first_score INTEGER NOT NULL, second_score INTEGER NOT NULL, is_finished INTEGER NOT NULL,
        lexicon TEXT NOT NULL, player TEXT, is_player_given INTEGER NOT NULL,
        state TEXT NOT NULL DEFAULT 'waiting', queued REAL NOT NULL, error TEXT NOT NULL DEFAULT '',
        reviewed_with TEXT NOT NULL DEFAULT '', UNIQUE (owner, digest)
    );
INSERT INTO "scrabble_games" VALUES(1,1,'0e9608f9d8d59ef76751d0472a0e415ed4348f9aba686b434ac8920d4535455e','game.gcg','2024-03-30',1,'Ann_Lee','Bob',6,4,0,'','Ann_Lee',0,'reviewed',1.79885171623626542096e+09,'','0a8f9f6382526fe50356946d6c61f55f01e6157d71ed89f8ed996b62e7591e24');
INSERT INTO "scrabble_games" VALUES(2,1,'084eb0756906db75b1646b7825f5d6f5db591d2ebe1731e558a493a9f90303a5','waiting.gcg','2024-03-30',1,'Ann_Lee','Cy',6,4,0,'','Ann_Lee',0,'waiting',1.79885172783045196526e+09,'','');
CREATE TABLE scrabble_losses (
        game INTEGER NOT NULL REFERENCES scrabble_games ON DELETE CASCADE, player TEXT NOT NULL,
        turns INTEGER NOT NULL, points REAL NOT NULL, by_kind TEXT NOT NULL,
        PRIMARY KEY (game, player)
    );
INSERT INTO "scrabble_losses" VALUES(1,'Ann_Lee',1,49.3,'{"missed bingo": 49.3, "score": 0.0, "leave": 0.0, "exchange": 0.0, "phony": 0.0, "endgame": 0.0}');
INSERT INTO "scrabble_losses" VALUES(1,'Bob',0,0.0,'{"missed bingo": 0.0, "score": 0.0, "leave": 0.0, "exchange": 0.0, "phony": 0.0, "endgame": 0.0}');
CREATE TABLE scrabble_players (
        user INTEGER PRIMARY KEY REFERENCES users, names TEXT NOT NULL, lexicon TEXT NOT NULL
    );
INSERT INTO "scrabble_players" VALUES(1,'["Ann Lee"]','NWL23');
CREATE TABLE scrabble_records (
        game INTEGER PRIMARY KEY REFERENCES scrabble_games ON DELETE CASCADE, gcg TEXT NOT NULL
    );
INSERT INTO "scrabble_records" VALUES(1,'#character-encoding UTF-8
#player1 Ann_Lee Ann Lee
#player2 Bob Bob
#title Club night, 2024-03-30
>Ann_Lee: AEINRST 8G RAT +6 6
>Bob: OO I8 .OO +4 4
');
INSERT INTO "scrabble_records" VALUES(2,'#character-encoding UTF-8
#player1 Ann_Lee Ann Lee
#player2 Cy Cy
#title Club night, 2024-03-30
>Ann_Lee: AEINRST 8G RAT +6 6
>Cy: OO I8 .OO +4 4
');
CREATE TABLE scrabble_reviews (
        game INTEGER PRIMARY KEY REFERENCES scrabble_games ON DELETE CASCADE, review TEXT NOT NULL
    );
INSERT INTO "scrabble_reviews" VALUES(1,'{"words":"your word list, mine.txt","verdicts":[{"rack":"AEINRST","remark":"missed bingo","method":"simulated","advice":{"location":"8D","move":"RETAINS","points":66},"spread_lost":49.3,"win_chance":0.717,"win_lost":0.211,"findable":0.8043,"loss_kind":"missed bingo","luck":50.9,"off_list":[],"slips":[],"moves":[{"location":"8D","move":"RETAINS","points":66,"rank":1,"equity":65.3,"findable":0.8043,"win_chance":0.717,"spread":66.0,"is_worse":false,"tried":false,"off_list":[],"unsure":[]},{"location":"8H","move":"RETAINS","points":66,"rank":2,"equity":65.3,"findable":0.8043,"win_chance":0.717,"spread":66.0,"is_worse":false,"tried":false,"off_list":[],"unsure":[]},{"location":"8C","move":"RETAINS","points":66,"rank":3,"equity":65.3,"findable":0.8043,"win_chance":0.717,"spread":66.0,"is_worse":false,"tried":false,"off_list":[],"unsure":[]},{"location":"8G","move":"RETAINS","points":66,"rank":4,"equity":66.0,"findable":0.8043,"win_chance":0.717,"spread":66.0,"is_worse":false,"tried":false,"off_list":[],"unsure":[]},{"location":"","move":"-R","points":0,"rank":5,"equity":34.16015625,"findable":null,"win_chance":0.533,"spread":22.7,"is_worse":true,"tried":false,"off_list":[],"unsure":[]},{"location":"","move":"-I","points":0,"rank":6,"equity":34.4453125,"findable":null,"win_chance":0.532,"spread":22.5,"is_worse":true,"tried":false,"off_list":[],"unsure":[]},{"location":"8G","move":"AT","points":4,"rank":7,"equity":27.64375,"findable":0.0047,"win_chance":0.521,"spread":20.0,"is_worse":true,"tried":false,"off_list":[],"unsure":[]},{"location":"8H","move":"AT","points":4,"rank":8,"equity":28.34375,"findable":0.0047,"win_chance":0.52,"spread":20.0,"is_worse":true,"tried":false,"off_list":[],"unsure":[]},{"location":"8G","move":"RAT","points":6,"rank":11,"equity":22.51953125,"findable":0.0054,"win_chance":0.506,"spread":16.7,"is_worse":true,"tried":true,"off_list":[],"unsure":[]}]},{"rack":"OO","remark":"rack unknown","method":null,"advice":null,"spread_lost":null,"win_chance":0.545,"win_lost":null,"findable":null,"loss_kind":null,"luck":null,"off_list":[],"slips":[],"moves":[]}]}');
CREATE TABLE scrabble_scoresheets (
        owner INTEGER PRIMARY KEY REFERENCES users, sheet TEXT NOT NULL
    );
INSERT INTO "scrabble_scoresheets" VALUES(1,'{"players":["Ann","Bob"],"seat":0,"day":"2027-01-02","lexicon":"NWL23","lines":[]}');
CREATE TABLE scrabble_sittings (
        id INTEGER PRIMARY KEY AUTOINCREMENT, owner INTEGER NOT NULL REFERENCES users,
        version INTEGER NOT NULL, is_over INTEGER NOT NULL, sitting TEXT NOT NULL
    );
INSERT INTO "scrabble_sittings" VALUES(1,1,1,0,'{"terms":{"players":["Ann_Lee","Bot_360"],"seat":0,"level":"Club","points":360,"rule":"void","is_practice":true,"lexicon":"NWL23","day":"2027-01-02","seed":"44bdf883f857702e95169a58557e52d3"},"steps":[["move","","-"]]}');
CREATE TABLE scrabble_word_lists (
        user INTEGER PRIMARY KEY REFERENCES users, name TEXT NOT NULL, digest TEXT NOT NULL,
        size INTEGER NOT NULL, words BLOB NOT NULL
    );
INSERT INTO "scrabble_word_lists" VALUES(1,'mine.txt','0a8f9f6382526fe50356946d6c61f55f01e6157d71ed89f8ed996b62e7591e24',5,X'1F8B0800844C386B00FF730CE10A720462D710474FBF60AE107F20F2E7020062E50B8016000000');
CREATE TABLE sessions (
        digest TEXT PRIMARY KEY, user INTEGER NOT NULL REFERENCES users, expires REAL NOT NULL
    );
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE users (
        id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE COLLATE NOCASE,
        password TEXT, rank INTEGER
    );
INSERT INTO "users" VALUES(1,'',NULL,NULL);
CREATE TABLE votes (
        user INTEGER NOT NULL REFERENCES users, first TEXT NOT NULL, second TEXT NOT NULL,
        vote INTEGER NOT NULL CHECK (vote IN (-1, 1)), PRIMARY KEY (user, first, second)
    );
CREATE UNIQUE INDEX once_in_a_book ON imports (problem, ifnull(owner, 0), book);
CREATE INDEX imports_by_book ON imports (book, owner);
CREATE INDEX games_by_state ON games (state, owner);
CREATE INDEX imports_by_owner ON imports (owner);
CREATE INDEX scrabble_games_by_state ON scrabble_games (state, owner, queued);
CREATE INDEX scrabble_drills_by_game ON scrabble_drills (game, player, kind, key, cost);
CREATE INDEX scrabble_sittings_by_owner ON scrabble_sittings (owner, is_over);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('scrabble_games',2);
INSERT INTO "sqlite_sequence" VALUES('scrabble_drills',2);
INSERT INTO "sqlite_sequence" VALUES('scrabble_sittings',1);
COMMIT;
