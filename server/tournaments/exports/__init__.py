"""Results and cards as spreadsheets."""
