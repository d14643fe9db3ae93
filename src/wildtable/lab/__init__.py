"""What the rules imply: exact odds of actions, tactics, simulation, balance and sweeps. It knows no game."""
