"""Many variants of a fight on the same seeds: a grid of the Designer's choosing, or a ranking of content."""
