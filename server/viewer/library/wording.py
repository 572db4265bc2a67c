"""The words for what can be searched for."""

from domain.events import EndReason
from projections.language import N_

ENDINGS: dict[EndReason, str] = {
    "last_standing": N_("One Golem was left standing"),
    "none_standing": N_("No Golem was left standing"),
    "last_round": N_("The rounds ran out"),
    "resignation": N_("A player resigned"),
    "stopped": N_("The game was stopped"),
}

# Every type of record, the likeliest to be looked for first.
RECORD_KINDS = {
    "golem_fell": N_("A Golem falls"),
    "golem_struck": N_("A Golem strikes"),
    "golem_defended": N_("A Golem defends"),
    "damage_summed": N_("Damage is counted"),
    "golem_moved": N_("A Golem moves"),
    "golem_turned": N_("A Golem turns"),
    "golem_blocked": N_("A Golem is blocked"),
    "condition_decided": N_("A Condition is decided"),
    "card_drawn": N_("An event card is drawn"),
    "card_settled": N_("An event card takes effect"),
    "knight_stunned": N_("A Knight is stunned"),
    "knight_attacked": N_("A Knight hurts a Golem"),
    "knight_repelled": N_("A Knight is repelled"),
    "knights_scattered": N_("The Knights scatter"),
    "greed_granted": N_("Greed takes hold"),
    "card_stolen": N_("A card is stolen"),
    "card_swapped": N_("A card is swapped"),
    "chest_entered": N_("A Golem reaches the chest"),
    "chest_opened": N_("The chest is opened"),
    "barrel_pushed": N_("A Barrel is pushed"),
    "barrel_broken": N_("A Barrel is broken"),
    "logic_removed": N_("A Logic token is removed"),
    "nothing_happened": N_("Something has no effect"),
    "player_resigned": N_("A player resigns"),
    "game_ended": N_("The game ends"),
    "round_started": N_("A round starts"),
    "round_ended": N_("A round ends"),
    "line_started": N_("A line starts"),
    "program_handed_in": N_("A program is handed in"),
    "programs_laid": N_("The programs are laid out"),
    "question_asked": N_("A player is asked"),
    "question_lapsed": N_("A question lapses"),
    "passed": N_("A player passes"),
    "command_accepted": N_("A command is accepted"),
    "annotation": N_("A pause, a flag or another remark"),
    "game_created": N_("The game is created"),
    "deck_shuffled": N_("A deck is shuffled"),
    "tile_drawn": N_("A terrain card is drawn"),
    "tile_put_under": N_("A terrain card goes under the deck"),
    "tile_laid": N_("A terrain card is laid"),
    "golem_placed": N_("A Golem is placed"),
    "knight_placed": N_("A Knight is placed"),
    "token_placed": N_("A Barrel or a Logic token is placed"),
}
