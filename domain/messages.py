"""Text for people to read. `projections.language` translates it."""


def N_(message: str) -> str:
    """Marks a message that is translated later, when the reader's language is known."""
    return message
