"""The library: searching games, the teacher's stars and notes, and statistics."""
