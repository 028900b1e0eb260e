_target_: graphbench.tasks.edges.EdgeClassification
width: 64  # of the encoder's output and of the perceptron on each edge
meta:
  about: Predict each edge's class, or its set of labels
  accepts: [node_encoder]
  settings: {train: {epochs: 300, patience: 50, batch_size: 65536}}
