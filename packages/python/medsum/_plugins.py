import warnings
from typing import Any

import medsum


def load_or_warn(connection: Any, *, read_only: bool) -> None:
    """A plugin runs for every command of its host, and must not break those that do not need it."""
    try:
        medsum.load(connection, read_only=read_only)
    except medsum.ExtensionsUnavailableError as error:
        warnings.warn(f"medsum is not loaded. {error}", RuntimeWarning, stacklevel=1)
