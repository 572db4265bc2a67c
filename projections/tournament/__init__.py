"""What people read of a tournament: results, tie-breaks with their sums, standings, the finish time."""
