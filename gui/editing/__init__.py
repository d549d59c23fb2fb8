"""Changing the trees by mouse and keyboard."""
