"""Storage, live games, HTTP and WebSocket, the web pages and the command line."""
