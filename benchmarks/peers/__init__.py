"""PyG programs, written as an expert would. Each runs in a process of its own and never imports graphbench."""
