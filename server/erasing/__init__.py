"""Erasing a child: their name, and every typed text that mentions it."""
