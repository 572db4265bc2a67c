"""Games in play: held in memory, committed before anyone is told, and driven by clocks and bots."""
