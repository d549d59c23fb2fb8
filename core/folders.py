"""The user's folders. TREEBENCH_HOME moves them all into one place."""

import os
from pathlib import Path


def _folder(kind: str) -> Path:
    if home := os.environ.get("TREEBENCH_HOME"):
        return Path(home, kind)
    import platformdirs

    return getattr(platformdirs.PlatformDirs("treebench", appauthor=False), f"user_{kind}_path")


def cache_folder() -> Path:
    """For what can be made again: compiled code and cached results."""
    return _folder("cache")


def config_folder() -> Path:
    """For settings and the user's rules."""
    return _folder("config")


def data_folder() -> Path:
    """For what cannot be made again here: downloads, experiments, unsaved edits and marks."""
    return _folder("data")
