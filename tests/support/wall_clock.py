import time


class WallClock:
    """Sets this process's wall clock, as a person or a sleep would."""

    def __init__(self, monkeypatch):
        self._read, self._offset = time.time_ns, 0
        monkeypatch.setattr(time, "time_ns", lambda: self._read() + self._offset)

    def stop(self):
        stopped = self._read()
        self._read = lambda: stopped

    def move(self, seconds):
        self._offset += round(seconds * 1000) * 10**6
