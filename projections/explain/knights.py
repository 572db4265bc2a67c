"""Where each Knight is, and why."""

from domain import events as e
from domain.geometry import written
from projections.explain.draft import Draft


def whereabouts(why: Draft) -> None:
    """Accounts for every Knight of the box, just after the record being explained."""
    _, state = why.translate, why.after
    gone = state.box.knights - len(state.knights) - state.supply
    why.fact(
        _(
            "Of the {total} Knights — on the field: {field}, in the supply: {supply}, out of the game: "
            "{gone}.",
            total=state.box.knights,
            field=len(state.knights),
            supply=state.supply,
            gone=gone,
        ),
        "C5",
    )
    for seq, stunned in why.story.between(e.KnightStunned, 1, why.seq - 1):
        if not stunned.to_supply and why.story.lone_line:
            why.fact(
                _("The Knight at {at} was stunned, and does not come back.", at=written(stunned.at)), "F3"
            )
        elif not stunned.to_supply:
            round_, line = why.story.round_and_line(seq)
            why.fact(
                _(
                    "The Knight at {at} was stunned in round {round}, line {line}, and does not come back.",
                    at=written(stunned.at),
                    round=round_,
                    line=line,
                ),
                "F3",
                seq=seq,
            )
    for seq, repelled in why.story.between(e.KnightRepelled, 1, why.seq - 1):
        if repelled.gone:
            text = _(
                "The Knight at {at} was repelled, and in this game does not come back.",
                at=written(repelled.at),
            )
            why.fact(text, "E1", "house", seq)
