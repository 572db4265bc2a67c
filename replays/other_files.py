"""The other files that Parobots gives out, which people take for a game."""

from domain.messages import Phrase
from projections.phrases import Phrases

_ = Phrases(__name__)


def what_else(opening: bytes) -> Phrase | None:
    """What a file is, if it is one of ours and no game. `opening` is its start, less all white space."""
    if b'"type":"tournament_created"' in opening:
        return _("This is a tournament's own log, and holds no game. Open the whole archive (.zip).")
    if opening.startswith(b"parobotsreceipt"):
        return _("These are receipts, not a game. Open the game's replay, and check them against it.")
    if opening.lower().startswith(b"<!doctypehtml"):
        return _("This is a web page. If it shows a game, open it in a browser and save its replay file.")
    return None
