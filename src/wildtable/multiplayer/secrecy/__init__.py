"""What the players know. They pool it: whatever one of the party sees, all of them see.

Start at `what_players_see`.
"""
