"""`eventsourcing` on its SQLite file store: python eventsourcing_bench.py [rebuild|commands]

rebuild:  reads a 400-event aggregate back from the store.
commands: loads a cached aggregate, adds five events and saves, one commit each.
"""

import statistics
import sys
import tempfile
import time

from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event

SECONDS = 2


class Game(Aggregate):
    def __init__(self):
        self.total = 0

    @event("Moved")
    def move(self, seat, steps):
        self.total += steps


def rebuild(app):
    game = Game()
    for _ in range(399):
        game.move(0, 1)
    app.save(game)
    while True:
        yield app.repository.get(game.id).version


def commands(app):
    while True:
        game = Game()
        app.save(game)
        for _ in range(80):
            game = app.repository.get(game.id)
            for steps in range(5):
                game.move(steps % 2, steps)
            app.save(game)
            yield 1


def rate(work, **settings):
    with tempfile.TemporaryDirectory() as folder:
        app = Application(
            env={"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": folder + "/a.db", **settings}
        )
        steps, done = work(app), 0
        next(steps)
        start = time.perf_counter()
        while (elapsed := time.perf_counter() - start) < SECONDS:
            done += next(steps)
        app.close()
        return done / elapsed


if "commands" not in sys.argv:
    print(f"rebuild, events/s: {statistics.median(rate(rebuild) for _ in range(3)):.0f}")
if "rebuild" not in sys.argv:
    rates = [rate(commands, AGGREGATE_CACHE_MAXSIZE="1000") for _ in range(3)]
    print(f"commands/s: {statistics.median(rates):.0f}")
