"""Tournaments on the server: their streams, their games, players' cards and the HTTP API."""
