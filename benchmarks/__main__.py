"""Print the benchmark table: `python -m benchmarks [--quick] [ROW...]`."""

import argparse
import compileall
import importlib
import pkgutil

from benchmarks import rows
from benchmarks.harness import ROOT, Skipped


def main() -> None:
    known = [module.name.replace("_", "-") for module in pkgutil.iter_modules(rows.__path__)]
    parser = argparse.ArgumentParser(prog="python -m benchmarks")
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"one of: {', '.join(known)}")
    parser.add_argument("--quick", action="store_true", help="small samples, for trying a change")
    arguments = parser.parse_args()
    if unknown := set(arguments.rows) - set(known):
        parser.error(f"no row is called {min(unknown)}. Choose from: {', '.join(known)}")
    # As pip does when it installs a wheel; the peers' sources have had the same.
    for root in ("framework", "plugins"):
        compileall.compile_dir(ROOT / root, quiet=1)
    print("| Work | Median (range) | Detail |\n|---|---|---|")
    for name in arguments.rows or known:
        row = importlib.import_module(f"benchmarks.rows.{name.replace('-', '_')}")
        try:
            for figure in row.measure(arguments.quick):
                print(figure, flush=True)
        except Skipped as reason:
            print(f"| {name} | skipped | {reason} |", flush=True)


main()
