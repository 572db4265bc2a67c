"""Disputes: flags, the arbiter's queue, timelines, rulings, the audit page and the report."""
