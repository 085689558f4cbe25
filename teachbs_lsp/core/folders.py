"""Where TeachBS keeps the user's files and its cache."""

import os
from pathlib import Path

import platformdirs


def _folder(variable: str, default: Path) -> Path:
    return Path(os.environ.get(variable) or default).expanduser().absolute()


def cache_folder() -> Path:
    return _folder("TEACHBS_CACHE_DIR", platformdirs.user_cache_path("teachbs", appauthor=False))


def config_folder() -> Path:
    return _folder("TEACHBS_CONFIG_DIR", platformdirs.user_config_path("teachbs", appauthor=False))
