"""Where other people's sample files are, and what each should give."""

import json
from pathlib import Path

SAMPLES = Path(__file__).parents[3] / "shared" / "samples"
INDEX = json.loads((SAMPLES / "index.json").read_bytes()) if SAMPLES.is_dir() else []
