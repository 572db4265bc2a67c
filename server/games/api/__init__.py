"""The HTTP and WebSocket API for games."""
