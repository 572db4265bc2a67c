"""A club: its members, seasons and ratings, and their pages."""
