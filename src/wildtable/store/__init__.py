"""Reading and writing files: scenes, packs, characters, maps, pictures and campaigns."""
