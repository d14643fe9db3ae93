"""The geometry of a map: squares, distances, lines of sight, areas, walls and paths. It knows no creature."""
