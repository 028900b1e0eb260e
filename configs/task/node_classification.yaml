_target_: graphbench.tasks.nodes.NodeClassification
inductive: null  # true hides held-out nodes from training; null does so only for a split by time
meta:
  about: Predict each node's class, or its set of labels
  accepts: [node_encoder, node_predictor]
