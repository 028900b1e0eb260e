_target_: graphbench.tasks.links.LinkPrediction
width: 64  # of the node vectors whose dot product scores a pair
meta:
  about: Predict which pairs of nodes are linked
  accepts: [node_encoder, link_scorer]
  settings: {train: {epochs: 300, patience: 50, weight_decay: 0.0}}
