"""What a club makes of its closed events: seasons and ratings."""
