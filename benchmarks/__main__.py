"""Every benchmark, as the three tables of docs/performance.md."""

from benchmarks import load, pictures, routes
from benchmarks.measure import print_table

if __name__ == "__main__":
    for part in (routes, pictures, load):
        print_table(part.rows())
        print()
