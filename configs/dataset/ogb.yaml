_target_: graphbench.data.sets.external.ogb
source: null     # its name in the Open Graph Benchmark, such as ogbn-arxiv
directed: false  # true passes messages only along each edge's direction
trust: false     # true lets ogb download and unpickle files, which can run any code
meta:
  about: Any data set of the Open Graph Benchmark, read by the ogb package; needs dataset.trust=true
  task: auto
