hidden: 64          # width of the hidden layers
layers: 2           # depth
dropout: 0.5        # after each hidden layer
input_dropout: 0.0  # on the features
activation: relu    # relu, elu, gelu, tanh or leaky_relu
norm: null          # batch or layer, before the activation; or unit, which scales rows to length 1 after it
skip: null          # residual adds each hidden layer's input, projected if the widths differ
head: false         # end with a linear map, after a last layer that is hidden too
meta:
  tasks:
    graph_classification: {model: {layers: 3, dropout: 0.0}}
    graph_regression: {model: {layers: 3, dropout: 0.0}}
