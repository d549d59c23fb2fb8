"""The treebanks that Universal Dependencies releases: their catalogue, their download and their folders."""
