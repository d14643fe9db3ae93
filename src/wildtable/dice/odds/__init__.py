"""Exact odds, in integers until the very end. `evaluate` is the way in."""
