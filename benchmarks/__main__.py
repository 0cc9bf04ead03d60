"""Every benchmark, as the tables of docs/performance.md."""

from benchmarks import load, pictures, report, routes
from benchmarks.measure import print_table

if __name__ == "__main__":
    for part in (routes, pictures, report, load):
        print_table(part.rows())
        print()
