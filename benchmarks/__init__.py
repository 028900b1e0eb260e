"""Side-by-side timings against PyG. Run them with scripts/bench."""
