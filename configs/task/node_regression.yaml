_target_: graphbench.tasks.nodes.NodeRegression
inductive: null  # true hides held-out nodes from training; null does so only for a split by time
meta:
  about: Predict each node's value, or several
  accepts: [node_encoder, node_predictor]
