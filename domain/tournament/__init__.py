"""A tournament as an event-sourced aggregate: `decide` turns commands into events, `evolve` folds them."""
