"""Figures for files and the clipboard."""
