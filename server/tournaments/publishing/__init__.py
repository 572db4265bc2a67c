"""An event's static site and its printed protocol."""
