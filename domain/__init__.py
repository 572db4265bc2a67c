"""The game and the tournament: pure rules, with no clock, no I/O and no chance but the seed."""
