"""Exact odds, in integers until the very end. Start reading at `evaluate.py`."""
