"""Files: scenes, packs, maps and campaigns."""
