_target_: graphbench.models.baselines.louvain.Louvain
resolution: 1.0  # higher gives more and smaller communities
meta:
  about: Communities by greedy modularity
  family: baseline
  paper: Blondel et al. 2008, arXiv:0803.0476
  interfaces: [partitioner]
  sparse: true
  ignores_features: true
  search:
    model.resolution: {low: 0.3, high: 3.0, log: true}
