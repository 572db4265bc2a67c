"""A pupil's bot: a Python file with a function from a view to a command. Only `match` runs one."""

import inspect
import json
import random
import reprlib
import sys
import threading
import traceback
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from contextlib import redirect_stdout
from pathlib import Path
from types import FrameType, ModuleType
from typing import Any, NamedTuple

import msgspec

from domain.commands import Command
from domain.limits import MAX_BOT_FILE_BYTES, MAX_BOT_SECONDS
from projections.view import View
from replays import strict_json
from replays.encodings import UNICODE, TextFormat, decode
from replays.errors import Unreadable
from replays.scenario_file import read_command
from server.cli.console import read_bytes

FUNCTION = "answer"
_SOURCE = TextFormat((*UNICODE, "cp1251"))
_MODULE = "parobots_bot_file"
_MOST_QUOTED = 300


class BotFault(Exception):
    """What a bot did wrong, in words for its author."""


class BotStuck(BotFault):
    """Its code is still running, and nothing but the end of the process will stop it."""


class BotFile(NamedTuple):
    path: str
    source: str

    def start(self, seed: str) -> Callable[[View], Command]:
        """Runs the file afresh and seeds `random`, so that no game depends on those before it."""
        module = sys.modules[_MODULE] = ModuleType(_MODULE)
        module.__file__ = self.path
        if (folder := str(Path(self.path).resolve().parent)) not in sys.path:
            sys.path.append(folder)
        random.seed(seed)
        self._run(lambda: exec(compile(self.source, self.path, "exec"), vars(module)))
        function = _function_in(module)

        def answer(view: View) -> Command:
            random.seed(f"{seed}/{view.turn}")
            return _command_in(self._run(lambda: function(msgspec.json.decode(msgspec.json.encode(view)))))

        return answer

    def _run(self, code: Callable[[], object]) -> object:
        """On a thread, since that is the one way to give up on an endless loop on Windows too."""
        outcome: Future[object] = Future()

        def run() -> None:
            try:
                outcome.set_result(code())
            except BaseException as error:
                outcome.set_exception(BotFault(self._described(error)))

        thread = threading.Thread(target=run, daemon=True)
        # What a bot prints must not get into a report that is read as JSON.
        with redirect_stdout(sys.stderr):
            thread.start()
            thread.join(MAX_BOT_SECONDS)
        frame = sys._current_frames().get(thread.ident or 0)
        if frame and not outcome.done():
            where = self._where(reversed(list(traceback.walk_stack(frame))))
            raise BotStuck(f"no answer in {MAX_BOT_SECONDS} seconds{where}")
        return outcome.result()

    def _described(self, error: BaseException) -> str:
        said = f"{type(error).__name__}: {error}".removesuffix(": ")[:_MOST_QUOTED]
        return said + self._where(traceback.walk_tb(error.__traceback__))

    def _where(self, outermost_first: Iterable[tuple[FrameType, int]]) -> str:
        lines = [line for frame, line in outermost_first if frame.f_code.co_filename == self.path]
        return f", at line {lines[-1]}" if lines else ""


def read_bot_file(path: str) -> BotFile:
    content = read_bytes(path, MAX_BOT_FILE_BYTES)
    if len(content) > MAX_BOT_FILE_BYTES:
        raise Unreadable(f"a bot's file may have at most {MAX_BOT_FILE_BYTES // 1024} KiB")
    decoded = decode(content, _SOURCE, "utf-8") or decode(content, _SOURCE)
    if decoded is None:
        raise Unreadable("this is not a text file")
    return BotFile(path, decoded.text)


def _function_in(module: ModuleType) -> Callable[[Any], object]:
    own = [
        value
        for name, value in vars(module).items()
        if inspect.isfunction(value) and value.__module__ == _MODULE and not name.startswith("_")
    ]
    function: Callable[[Any], object] | None = getattr(module, FUNCTION, own[0] if len(own) == 1 else None)
    if not callable(function):
        raise BotFault(f"it needs a function {FUNCTION}(view), which returns a command")
    return function


def _command_in(answer: object) -> Command:
    """As the server would read it."""
    try:
        return read_command(strict_json.parse(json.dumps(answer)))
    except (TypeError, ValueError, RecursionError, Unreadable) as error:
        raise BotFault(f"its answer {reprlib.repr(answer)} is not a command: {error}") from None
