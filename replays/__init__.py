"""The record format, its hash chain, and what can be done with a replay offline."""
