"""A tournament's archive: one ZIP file with its stream, its replays and its standings."""
