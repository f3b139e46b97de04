"""The benchmarks: a harness, and one folder for each topic."""
