"""Every benchmark, one after the other: python -m benchmarks"""

import pkgutil
import subprocess
import sys

import benchmarks

for module in pkgutil.iter_modules(benchmarks.__path__):
    if not module.name.startswith("_") and module.name != "timing":
        print(f"\n## {module.name}\n", flush=True)
        subprocess.run([sys.executable, "-m", f"benchmarks.{module.name}"], check=True)
