"""The rules of `knights-1`, a chapter to a file. They speak only through `Table.emit`."""
