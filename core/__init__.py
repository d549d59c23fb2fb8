"""Everything that treebench computes. Nothing here imports Qt."""

__version__ = "0.1.0"
