"""Takes commands and arbiters' calls for live games, and answers each command with a signed receipt."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Literal, NamedTuple

from domain import annotations as a
from domain.commands import UNASKED, Command, Giver, Stop
from domain.decide import Decision, decide, noted
from domain.events import CommandAccepted
from domain.refusal import Refusal
from domain.value import Value
from replays.game_records import event_of
from replays.notes import Signer
from replays.receipts import Receipt
from replays.record import Head, Record, canonical, head_of
from server.games.live_game import LiveGame
from server.games.service import Games
from server.runtime import metrics
from server.store.base import Unavailable
from server.store.idempotency import Once, command_key

_ACCEPTED = metrics.COMMANDS.labels("accepted")


class Acknowledgement(Value, frozen=True):
    """`seq` is that of the command's last consequence."""

    seq: int
    receipt: str


class Activity(NamedTuple):
    """Something a seat did that the log does not show. `command` may be secret."""

    game: LiveGame
    seat: int
    kind: Literal["connected", "disconnected", "accepted", "refused"]
    command: Command | None = None
    seq: int | None = None
    code: str | None = None
    by_page: bool = False


class GameCommands:
    def __init__(self, games: Games, signer: Signer) -> None:
        self._games = games
        self._signer = signer
        # Everyone who watches a game end gets the same note.
        self._sign_closing = lru_cache(maxsize=64)(signer.sign)
        self.observers: list[Callable[[Activity], None]] = []

    async def give(
        self,
        game: LiveGame,
        seat: int | None,
        command: Command,
        by: Giver = "seat",
        key: str | None = None,
        by_page: bool = False,
        note: a.Annotation | None = None,
    ) -> Acknowledgement:
        """`by_page` is a page's word that it handed in its player's draft as time ran out.

        `note` follows the command's consequences, in the same commit.
        """
        try:
            head = await self._apply(game, seat, command, by, key, note)
        except (Refusal, Unavailable) as failure:
            code = failure.code if isinstance(failure, Refusal) else "unavailable"
            metrics.COMMANDS.labels(code).inc()
            if seat and by == "seat":
                self.observe(Activity(game, seat, "refused", command, game.head.seq, code, by_page))
            raise
        _ACCEPTED.inc()
        if seat and by == "seat":
            self.observe(Activity(game, seat, "accepted", command, head.seq, by_page=by_page))
        receipt = Receipt(game.id, head, seat, canonical(command).decode())
        return Acknowledgement(head.seq, self._signer.sign(receipt.text()))

    def closing_receipt(self, game: LiveGame) -> str:
        return self._sign_closing(Receipt(game.id, game.head).text())

    def observe(self, activity: Activity) -> None:
        for observer in self.observers:
            observer(activity)

    async def arrive(self, game: LiveGame, seat: int) -> None:
        """Only a clock cares who has come, so an untimed game's log does not say."""

        def arrival() -> a.SeatArrived | None:
            expected = game.clock and seat not in game.clock.arrived and not game.state.over
            return a.SeatArrived(seat) if expected else None

        def start() -> a.ClockStarted | None:
            due = game.clock and not (game.clock.started or game.state.over or game.absent_seats())
            return a.ClockStarted("all_arrived") if due else None

        for note in (arrival, start) if game.clock else ():
            if note():
                with suppress(Unavailable):
                    await self._games.annotate(game, note)

    async def pause(self, game: LiveGame, by: a.Official) -> None:
        await self._games.annotate(game, lambda: None if _running(game).state.paused else a.Paused(by))

    async def resume(self, game: LiveGame, by: a.Official) -> None:
        await self._games.annotate(game, lambda: a.Resumed(by) if _running(game).state.paused else None)

    async def add_time(self, game: LiveGame, by: a.Official, seconds: int) -> None:
        def added() -> a.TimeAdded:
            _clock_started(game)
            return a.TimeAdded(by, seconds)

        await self._games.annotate(game, added)

    async def start_clock(self, game: LiveGame, by: a.Official) -> None:
        await self._games.annotate(
            game, lambda: None if _clock_started(game) else a.ClockStarted("arbiter", by)
        )

    async def share_device(self, game: LiveGame, seats: tuple[int, ...]) -> None:
        """Gives each of these seats a clock of its own. A pool that they already have stays a pool."""

        def shared() -> a.DeviceShared | None:
            if game.clock is None or game.state.over:
                return None
            known = game.clock.taking_turns
            everyone = tuple(sorted({*known, *seats}))
            more = len(everyone) > max(len(known), game.clock.sharing_a_device)
            return a.DeviceShared(everyone, own_clocks=True) if more else None

        await self._games.annotate(game, shared)

    async def enter_result(self, game: LiveGame, make: Callable[[], a.ResultEntered | None]) -> None:
        """A running game is stopped in the same commit, so nobody is shown the places of that stop."""

        def decision() -> Decision | None:
            if (note := make()) is None:
                return None
            if game.state.over:
                return noted(game.state, note)
            stop = decide(game.state, None, Stop(), game.chance, "arbiter")
            return Decision([*stop.events, note], noted(stop.state, note).state)

        await self._games.append(game, decision)

    async def _apply(
        self,
        game: LiveGame,
        seat: int | None,
        command: Command,
        by: Giver,
        key: str | None,
        note: a.Annotation | None,
    ) -> Head:
        def decision() -> Decision:
            if game.state.paused and not game.state.over and not isinstance(command, UNASKED):
                raise Refusal("paused", "an arbiter has paused the game")
            done = decide(game.state, seat, command, game.chance, by)
            return Decision([*done.events, note], noted(done.state, note).state) if note else done

        async def is_same(first: Sequence[Record]) -> bool:
            given = event_of(first[0])
            return isinstance(given, CommandAccepted) and given.command == command

        once = None if key is None else Once(command_key(seat, key), is_same)
        records = await self._games.append(game, decision, once)
        return head_of(records[-2 if records[-1].type == "annotation" else -1])


def _running(game: LiveGame) -> LiveGame:
    if game.state.over:
        raise Refusal("game_over", "the game is over", "G1")
    return game


def _clock_started(game: LiveGame) -> bool:
    clock = _running(game).clock
    if clock is None:
        raise Refusal("no_clock", "this game has no clock")
    return clock.started
