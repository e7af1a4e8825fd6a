"""Where other people's sample files are. The tests that read them are marked `shared`."""

import json
from pathlib import Path

SAMPLES = Path(__file__).parents[2] / "shared" / "samples"


def index_of(folder):
    """What each file there should give."""
    return json.loads((folder / "index.json").read_bytes()) if folder.is_dir() else []
