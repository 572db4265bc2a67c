"""Try it yourself: another program from any round of a replay. Nothing of it is ever stored."""
