"""The players' pages: home, the table and the rules."""
