"""What a running process needs, whatever it serves: background work, workers, limits, logs and metrics."""
