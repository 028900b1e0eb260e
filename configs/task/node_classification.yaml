_target_: graphbench.tasks.node_classification.NodeClassification
meta:
  about: Predict each node's class, or its set of labels
  accepts: [node_encoder]
