"""A championship: several tournaments, its sections, that are run and shown as one event."""
