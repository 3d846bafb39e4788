"""The processes that solvers run in, and the executors that share out work."""
