_target_: graphbench.models.baselines.common_neighbors.CommonNeighbors
meta:
  about: Score a pair by the number of neighbours that it shares
  family: baseline
  paper: Liben-Nowell and Kleinberg 2007
  interfaces: [link_scorer]
  sparse: true
  ignores_features: true
