"""The replay viewer: for running games, ended games and files, served or as one page."""
