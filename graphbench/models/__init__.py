"""One file for each method, by the families of the survey. Shapes: N nodes, F inputs, D width, C outputs, K heads."""
