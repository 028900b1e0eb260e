_target_: graphbench.data.sets.external.pyg
source: null    # a class in torch_geometric.datasets, such as Amazon
arguments: {}   # for its constructor, as in +dataset.arguments.name=Photo
directed: null  # null reads a graph as undirected if it lists every edge both ways
trust: false    # true lets PyG download and unpickle files, which can run any code
meta:
  about: Any data set of PyTorch Geometric, read by its own loader; needs dataset.trust=true
  task: auto
