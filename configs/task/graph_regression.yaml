_target_: graphbench.tasks.graphs.GraphRegression
readout: sum      # sum, mean or max over each graph's nodes
per_layer: false  # read out every layer and the input into one linear map, not the last layer into a perceptron
width: 64         # of the encoder's output and of that perceptron
dropout: 0.0      # before the last linear map
meta:
  about: Predict each graph's value, or several
  accepts: [node_encoder]
  settings: {train: {epochs: 200, patience: 50, batch_size: 32, lr: 0.003, weight_decay: 0.0}}
