"""The pages of a tournament: for its organiser, its players, the projector and the printer."""
