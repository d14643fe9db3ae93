"""What every game is made of: the state, actions, effects, chance, and reach between creatures. It knows no game."""
