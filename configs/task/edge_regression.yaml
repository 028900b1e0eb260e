_target_: graphbench.tasks.edges.EdgeRegression
width: 64  # of the encoder's output and of the perceptron on each edge
meta:
  about: Predict each edge's value, or several
  accepts: [node_encoder]
  settings: {train: {epochs: 300, patience: 50, batch_size: 65536}}
