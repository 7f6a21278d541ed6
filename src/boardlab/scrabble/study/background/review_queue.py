"""Reviews the games that wait. The players take turns, so one's many games hold up nobody's few."""

from functools import partial

from boardlab.core.web import processes
from boardlab.core.web.rounds import Rounds
from boardlab.core.web.storage.database import Database
from boardlab.scrabble.study.background import tasks
from boardlab.scrabble.study.background.source import Source
from boardlab.scrabble.study.records import Stored
from boardlab.scrabble.study.storage.games import Games, Task, next_of_each_owner
from boardlab.scrabble.study.storage.players import Players


class ReviewQueue:
    def __init__(self, source: Source, database: Database) -> None:
        self._source = source
        self._database = database
        self._worker = processes.Workers(niceness=10)
        self.rounds = Rounds(partial(next_of_each_owner, database), self._step, self._fail)

    def _step(self, task: Task) -> None:
        games = Games(self._database, task.owner)
        record = games.record(task.game)
        if record is None:
            return
        game = games.get(task.game)
        stored = Stored(game.name, record)
        words = Players(self._database).words(task.owner)
        found = self._worker.submit(tasks.review, self._source, words, stored).result()
        games.keep_review(game.id, record, words.key(game.lexicon), found)

    def _fail(self, task: Task, error: str) -> None:
        Games(self._database, task.owner).fail(task.game, error)
