"""The end of the game, and each player's place."""

from domain import events as e
from domain.state import Player
from projections.explain.draft import Draft
from projections.language import N_

_REASONS: dict[e.EndReason, str] = {
    "last_standing": N_("Only one Golem was left standing."),
    "none_standing": N_("No Golem was left standing."),
    "last_round": N_("The last round had been played."),
    "resignation": N_("After a resignation, only one player was left."),
    "stopped": N_("The game was stopped, and is ranked as it stood."),
}


def game_ended(why: Draft, event: e.GameEnded) -> str:
    _, state = why.translate, why.after
    why.fact(_(_REASONS[event.reason]), event.rule)
    for player in sorted(state.players, key=lambda player: event.places[player.seat - 1]):
        why.concerns(player.seat)
        _standing(why, player)
    if state.options.tie_break == "knights":
        counts = "; ".join(f"{why.words.player(p.seat)}: {p.knights_beaten}" for p in state.players)
        why.fact(_("Level players rank by Knights beaten — {counts}.", counts=counts), "G3")
    if len(state.players) > 2 or not state.standing():
        why.cite("G2", "house")
    return _("The game ended. Places: {ranking}.", ranking=why.words.ranking(event.places))


def _standing(why: Draft, player: Player) -> None:
    _, name = why.translate, why.words.player(player.seat)
    if player.seat in why.after.resigned:
        why.fact(_("{name} resigned, and ranks below all who did not.", name=name), "G2", "house")
    elif player.fell_in == (0, 0):
        why.fact(
            _("{name} was out already in the position that the game started from.", name=name), "G2", seq=1
        )
    elif player.fell_in and why.story.lone_line:
        why.fact(_("{name}'s Golem fell in this line.", name=name), "G2")
    elif player.fell_in:
        round_, line = player.fell_in
        why.fact(
            _("{name}'s Golem fell in round {round}, line {line}.", name=name, round=round_, line=line), "G2"
        )
    else:
        why.fact(
            _("{name}'s Golem is standing, with damage {damage}.", name=name, damage=player.damage), "G2"
        )
