"""Every benchmark, one after the other: python -m benchmarks"""

import subprocess
import sys
from pathlib import Path


def run_all(package: Path) -> list[str]:
    """Run each module but `timing` and the private ones, and return the names of those that failed."""
    failed = []
    for name in sorted(path.stem for path in package.glob("[!_]*.py") if path.stem != "timing"):
        print(f"\n## {name}\n", flush=True)
        if subprocess.run([sys.executable, "-m", f"{package.name}.{name}"]).returncode:
            failed.append(name)
    return failed


if __name__ == "__main__":
    if failed := run_all(Path(__file__).parent):
        sys.exit(f"These benchmarks failed: {', '.join(failed)}")
