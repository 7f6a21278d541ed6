PRAGMA application_id = 1651269986;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE attempts (
        user INTEGER NOT NULL REFERENCES users, key TEXT NOT NULL, problem TEXT NOT NULL,
        solved INTEGER NOT NULL, rank INTEGER, at REAL NOT NULL, PRIMARY KEY (user, key)
    );
INSERT INTO "attempts" VALUES(1,'k1','aaaaaaaaaaaa',1,17,1798000000.0);
INSERT INTO "attempts" VALUES(1,'k2','bbbbbbbbbbbb',0,NULL,1798000060.0);
CREATE TABLE imports (
        number INTEGER PRIMARY KEY AUTOINCREMENT, owner INTEGER REFERENCES users,
        problem TEXT NOT NULL, details TEXT NOT NULL, model TEXT NOT NULL, blocks BLOB NOT NULL
    );
CREATE TABLE sessions (
        digest TEXT PRIMARY KEY, user INTEGER NOT NULL REFERENCES users, expires REAL NOT NULL
    );
CREATE TABLE users (
        id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE COLLATE NOCASE,
        password TEXT, rank INTEGER
    );
INSERT INTO "users" VALUES(1,'',NULL,18);
CREATE TABLE votes (
        user INTEGER NOT NULL REFERENCES users, first TEXT NOT NULL, second TEXT NOT NULL,
        vote INTEGER NOT NULL CHECK (vote IN (-1, 1)), PRIMARY KEY (user, first, second)
    );
INSERT INTO "votes" VALUES(1,'aaaaaaaaaaaa','bbbbbbbbbbbb',1);
CREATE UNIQUE INDEX one_import_each ON imports (problem, ifnull(owner, 0));
DELETE FROM "sqlite_sequence";
COMMIT;
