"""What one open page shows of a tournament: a summary, and a page of each list that is in sight."""
