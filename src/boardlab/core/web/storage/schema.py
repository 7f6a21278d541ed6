"""The study database's tables, as the migrations that make them."""

APPLICATION_ID = 0x626C6162

MIGRATIONS: list[str] = [
    f"""
    PRAGMA application_id = {APPLICATION_ID};
    CREATE TABLE users (
        id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE COLLATE NOCASE,
        password TEXT, rank INTEGER
    );
    INSERT INTO users (id, name) VALUES (1, '');
    CREATE TABLE sessions (
        digest TEXT PRIMARY KEY, user INTEGER NOT NULL REFERENCES users, expires REAL NOT NULL
    );
    CREATE TABLE attempts (
        user INTEGER NOT NULL REFERENCES users, key TEXT NOT NULL, problem TEXT NOT NULL,
        solved INTEGER NOT NULL, rank INTEGER, at REAL NOT NULL, PRIMARY KEY (user, key)
    );
    CREATE TABLE votes (
        user INTEGER NOT NULL REFERENCES users, first TEXT NOT NULL, second TEXT NOT NULL,
        vote INTEGER NOT NULL CHECK (vote IN (-1, 1)), PRIMARY KEY (user, first, second)
    );
    CREATE TABLE imports (
        number INTEGER PRIMARY KEY AUTOINCREMENT, owner INTEGER REFERENCES users,
        problem TEXT NOT NULL, details TEXT NOT NULL, model TEXT NOT NULL, blocks BLOB NOT NULL
    );
    CREATE UNIQUE INDEX one_import_each ON imports (problem, ifnull(owner, 0));
    """,
    """
    ALTER TABLE attempts ADD weakness REAL NOT NULL DEFAULT 0;
    ALTER TABLE imports ADD book TEXT NOT NULL DEFAULT '';
    UPDATE imports
        SET book = json_extract(details, '$.title'), details = json_remove(details, '$.title');
    DROP INDEX one_import_each;
    CREATE UNIQUE INDEX once_in_a_book ON imports (problem, ifnull(owner, 0), book);
    CREATE INDEX imports_by_book ON imports (book, owner);
    CREATE TABLE revisions (owner INTEGER PRIMARY KEY, revision INTEGER NOT NULL);
    CREATE TABLE jobs (
        id INTEGER PRIMARY KEY AUTOINCREMENT, owner INTEGER NOT NULL REFERENCES users,
        request TEXT NOT NULL, state TEXT NOT NULL DEFAULT 'reading',
        done INTEGER NOT NULL DEFAULT 0, total INTEGER NOT NULL DEFAULT 0,
        summary TEXT NOT NULL DEFAULT '{}', error TEXT NOT NULL DEFAULT ''
    );
    CREATE TABLE job_bodies (
        job INTEGER PRIMARY KEY REFERENCES jobs ON DELETE CASCADE, body BLOB NOT NULL
    );
    CREATE TABLE job_problems (
        job INTEGER NOT NULL REFERENCES jobs ON DELETE CASCADE, number INTEGER NOT NULL,
        book TEXT NOT NULL, source TEXT NOT NULL, problem TEXT NOT NULL, details TEXT NOT NULL,
        model TEXT NOT NULL, blocks BLOB NOT NULL, PRIMARY KEY (job, number)
    );
    CREATE TABLE games (
        id INTEGER PRIMARY KEY AUTOINCREMENT, owner INTEGER NOT NULL REFERENCES users,
        digest TEXT NOT NULL, name TEXT NOT NULL, black TEXT NOT NULL, white TEXT NOT NULL,
        result TEXT NOT NULL, state TEXT NOT NULL DEFAULT 'offered', colour TEXT,
        error TEXT NOT NULL DEFAULT '', record TEXT NOT NULL, UNIQUE (owner, digest)
    );
    CREATE INDEX games_by_state ON games (state, owner);
    """,
    """
    CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
    ALTER TABLE imports ADD source TEXT NOT NULL DEFAULT '';
    CREATE INDEX imports_by_owner ON imports (owner);
    CREATE TABLE first_tries (
        user INTEGER NOT NULL REFERENCES users, problem TEXT NOT NULL, key TEXT NOT NULL,
        PRIMARY KEY (user, problem)
    );
    CREATE TABLE missed_problems (
        user INTEGER NOT NULL REFERENCES users, problem TEXT NOT NULL, details TEXT NOT NULL,
        PRIMARY KEY (user, problem)
    );
    -- A move that was missed in a game becomes a wrong line of its problem, where it is none yet.
    UPDATE imports SET details = json_set(details, '$.tree', '' || json_insert(
        json_extract(details, '$.tree'), '$[#]', json_array(
            -1, json_extract(details, '$.to_play'), json_extract(details, '$.origin.played'),
            json('false'), 'This was played in the game.'
        )
    ))
    WHERE json_extract(details, '$.origin.played') != '' AND NOT EXISTS (
        SELECT 1 FROM json_each(json_extract(details, '$.tree'))
        WHERE json_extract(value, '$[0]') = -1
            AND json_extract(value, '$[2]') = json_extract(details, '$.origin.played')
    );
    -- Schema 2 took a game for read when its worker was killed.
    UPDATE games SET state = 'waiting', error = ''
        WHERE state = 'read' AND error LIKE 'The work stopped: BrokenProcessPool%';
    """,
    """
    CREATE TABLE scrabble_players (
        user INTEGER PRIMARY KEY REFERENCES users, names TEXT NOT NULL, lexicon TEXT NOT NULL
    );
    CREATE TABLE scrabble_word_lists (
        user INTEGER PRIMARY KEY REFERENCES users, name TEXT NOT NULL, digest TEXT NOT NULL,
        size INTEGER NOT NULL, words BLOB NOT NULL
    );
    CREATE TABLE scrabble_games (
        id INTEGER PRIMARY KEY AUTOINCREMENT, owner INTEGER NOT NULL REFERENCES users,
        digest TEXT NOT NULL, name TEXT NOT NULL, day TEXT NOT NULL, is_dated INTEGER NOT NULL,
        first TEXT NOT NULL, second TEXT NOT NULL,
        first_score INTEGER NOT NULL, second_score INTEGER NOT NULL, is_finished INTEGER NOT NULL,
        lexicon TEXT NOT NULL, player TEXT, is_player_given INTEGER NOT NULL,
        state TEXT NOT NULL DEFAULT 'waiting', queued REAL NOT NULL, error TEXT NOT NULL DEFAULT '',
        reviewed_with TEXT NOT NULL DEFAULT '', UNIQUE (owner, digest)
    );
    CREATE INDEX scrabble_games_by_state ON scrabble_games (state, owner, queued);
    CREATE TABLE scrabble_records (
        game INTEGER PRIMARY KEY REFERENCES scrabble_games ON DELETE CASCADE, gcg TEXT NOT NULL
    );
    CREATE TABLE scrabble_reviews (
        game INTEGER PRIMARY KEY REFERENCES scrabble_games ON DELETE CASCADE, review TEXT NOT NULL
    );
    CREATE TABLE scrabble_losses (
        game INTEGER NOT NULL REFERENCES scrabble_games ON DELETE CASCADE, player TEXT NOT NULL,
        turns INTEGER NOT NULL, points REAL NOT NULL, by_kind TEXT NOT NULL,
        PRIMARY KEY (game, player)
    );
    CREATE TABLE scrabble_drills (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        game INTEGER NOT NULL REFERENCES scrabble_games ON DELETE CASCADE, player TEXT NOT NULL,
        kind TEXT NOT NULL, key TEXT NOT NULL, cost REAL NOT NULL, details TEXT NOT NULL
    );
    CREATE INDEX scrabble_drills_by_game ON scrabble_drills (game, player, kind, key, cost);
    CREATE TABLE scrabble_answers (
        user INTEGER NOT NULL REFERENCES users, token TEXT NOT NULL, key TEXT NOT NULL,
        answer TEXT NOT NULL, is_right INTEGER NOT NULL, at REAL NOT NULL, PRIMARY KEY (user, token)
    );
    CREATE TABLE scrabble_cards (
        user INTEGER NOT NULL REFERENCES users, key TEXT NOT NULL, due REAL NOT NULL,
        card TEXT NOT NULL, PRIMARY KEY (user, key)
    );
    CREATE TABLE scrabble_sittings (
        id INTEGER PRIMARY KEY AUTOINCREMENT, owner INTEGER NOT NULL REFERENCES users,
        version INTEGER NOT NULL, is_over INTEGER NOT NULL, sitting TEXT NOT NULL
    );
    CREATE INDEX scrabble_sittings_by_owner ON scrabble_sittings (owner, is_over);
    CREATE TABLE scrabble_scoresheets (
        owner INTEGER PRIMARY KEY REFERENCES users, sheet TEXT NOT NULL
    );
    """,
]
"""Script N takes the schema from version N to N + 1. Add to the list; never edit a released one."""
