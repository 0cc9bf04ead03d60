"""Every benchmark, as one table."""

from itertools import chain

from benchmarks import load, pictures, routes
from benchmarks.measure import print_table

if __name__ == "__main__":
    print_table(chain(routes.rows(), load.rows(), pictures.rows()))
