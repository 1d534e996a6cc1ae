"""Live 3D traffic for a real place. Metres, seconds and radians: x is east, y north and z up."""

from pathlib import Path

from ._core import Error, Status, version
from .records import EVENT, LIGHT, POSE, Aspect, Event, Flag, Kind, Signal
from .world import World

__all__ = ["EVENT", "LIGHT", "POSE", "Aspect", "Error", "Event", "Flag", "Kind", "Signal", "Status", "World", "example"]
__version__ = version()


def example(name: str) -> Path:
    """The file of a scenario that comes with the package, such as "crossroads" or "campus"."""
    files = {file.stem: file for file in (Path(__file__).parent / "share/crossway/examples").glob("*.toml")}
    if name not in files:
        raise Error(f'there is no example "{name}"\n  fix: choose one of {", ".join(sorted(files))}')
    return files[name]
