"""Structured logs that can neither stall the server nor spill a secret."""

import logging
import os
import queue
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path

import structlog
from structlog.typing import EventDict, WrappedLogger

from domain.limits import MAX_LOG_FILE_BYTES, MAX_WAITING_LOG_LINES
from server.runtime import metrics

STANDARD_ERROR = 2
LAST_WORDS_SECONDS = 0.5


class Console(logging.Handler):
    """Writes from a thread of its own, and drops lines while nobody reads them."""

    def __init__(self, write: Callable[[bytes], None]) -> None:
        super().__init__()
        self._write = write
        self._lines: queue.Queue[bytes | None] = queue.Queue(MAX_WAITING_LOG_LINES)
        self._thread = threading.Thread(target=self._write_lines, name="console", daemon=True)
        self._thread.start()

    def emit(self, record: logging.LogRecord) -> None:
        try:
            self._lines.put_nowait(self.format(record).encode(errors="backslashreplace") + b"\n")
        except queue.Full:
            metrics.LOG_LINES_DROPPED.inc()

    def close(self) -> None:
        with suppress(queue.Full):
            self._lines.put_nowait(None)
        self._thread.join(LAST_WORDS_SECONDS)
        super().close()

    def _write_lines(self) -> None:
        while line := self._lines.get():
            with suppress(OSError):
                self._write(line)


class LogFile(RotatingFileHandler):
    """When it is full, it takes the place of the one before it, NAME.1."""

    def __init__(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        super().__init__(path, maxBytes=MAX_LOG_FILE_BYTES, backupCount=1, encoding="utf-8", delay=True)

    def write(self, line: bytes) -> None:
        self.emit(logging.makeLogRecord({"msg": line.decode().rstrip("\n")}))

    def handleError(self, record: logging.LogRecord) -> None:
        metrics.LOG_LINES_DROPPED.inc()


def _to_standard_error(line: bytes) -> None:
    # Past sys.stderr, whose lock a stalled write would hold against the whole process.
    while line:
        line = line[os.write(STANDARD_ERROR, line) :]


def configure_logs(file: Path | None = None) -> None:
    """One JSON object a line, in `file` or on standard error; but `key=value` for a person at a terminal."""
    renderer = (
        structlog.processors.KeyValueRenderer(key_order=["timestamp", "level", "event"])
        if file is None and sys.stderr.isatty()
        else structlog.processors.JSONRenderer()
    )
    console = Console(LogFile(file).write if file else _to_standard_error)
    console.setFormatter(
        structlog.stdlib.ProcessorFormatter(
            processors=[
                structlog.stdlib.add_log_level,
                structlog.processors.TimeStamper("iso"),
                _without_values,
                structlog.stdlib.ProcessorFormatter.remove_processors_meta,
                renderer,
            ]
        )
    )
    logging.basicConfig(level=logging.INFO, handlers=[console], force=True)
    structlog.configure(
        processors=[structlog.stdlib.ProcessorFormatter.wrap_for_formatter],
        logger_factory=structlog.stdlib.LoggerFactory(),
        wrapper_class=structlog.make_filtering_bound_logger(logging.INFO),
    )


def _without_values(logger: WrappedLogger, method: str, event: EventDict) -> EventDict:
    """An error's text may quote a header or a card, so only its type and its place are logged."""
    if not event["_from_structlog"]:
        event["event"] = str(event["_record"].msg).partition("\n")[0].replace("%s", "...")
    given = event.pop("exc_info", None)
    error = given[1] if isinstance(given, tuple) else given if isinstance(given, BaseException) else None
    if error := error or (given and sys.exception()):
        event["error"] = type(error).__name__
        event["where"] = [
            f"{f.filename}:{f.lineno} {f.name}" for f in traceback.extract_tb(error.__traceback__)
        ]
    return event
