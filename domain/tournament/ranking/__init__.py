"""From results to places: the crosstable, the tie-breaks and the order that they give."""
