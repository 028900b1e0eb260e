_target_: graphbench.models.baselines.label_propagation.LabelPropagation
hops: 50    # propagation steps
alpha: 0.9  # share that comes from the neighbours at each step
meta:
  about: The training labels spread over the edges, which shows what the graph alone can tell
  family: baseline
  paper: Zhou et al. 2003
  interfaces: [node_predictor]
  sparse: true
  ignores_features: true
  transductive: true
  search:
    model.alpha: {low: 0.1, high: 0.99}
