"""The board, the state, chance, effects and actions that every game is made of. It knows no game."""
