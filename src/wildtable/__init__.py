"""A table that knows the rules of five indie tabletop RPG rulebooks."""
