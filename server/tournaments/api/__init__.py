"""The HTTP API for tournaments."""
