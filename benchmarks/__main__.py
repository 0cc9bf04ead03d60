"""Every benchmark, as the tables of docs/performance.md."""

from benchmarks import classroom, coaching, games, load, pictures, routes, stalls
from benchmarks.measure import print_table

if __name__ == "__main__":
    for part in (routes, games, pictures, coaching, stalls, load, classroom):
        print_table(part.rows())
        print()
