"""Several people at one game: who may do what, and what has to wait for whom."""
