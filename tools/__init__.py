"""What run.py does. It runs before anything is installed, so all but `bundle` uses the standard library."""
