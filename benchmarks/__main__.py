"""Run every benchmark, or those named, each in a process of its own so that none warms another's caches."""

import subprocess
import sys
from pathlib import Path


def main() -> None:
    here = Path(__file__).parent
    runnable = [
        file.stem
        for file in sorted(here.glob("[a-z]*.py"))
        if "\ndef main(" in file.read_text(encoding="utf-8")
    ]
    for name in sys.argv[1:] or runnable:
        print(f"\n== {name}", flush=True)
        subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], check=True)


if __name__ == "__main__":
    main()
