"""Changing an annotation: the edits, their history, and keeping them safe."""
