defaults: [_stack, _self_]
_target_: graphbench.models.convolutional.gat.GAT
hidden: 8               # width of each head
heads: 8                # in each hidden layer
output_heads: 1         # averaged in the last layer
attention_dropout: 0.0  # on the attention coefficients
activation: elu
meta:
  about: Graph attention network
  family: convolutional
  paper: Veličković et al. 2018, arXiv:1710.10903
  interfaces: [node_encoder]
  sparse: true
  stackable: true
  search:
    train.lr: {low: 1.0e-3, high: 5.0e-2, log: true}
    train.weight_decay: {low: 1.0e-6, high: 1.0e-2, log: true}
    model.hidden: [8, 16, 32]
    model.heads: [2, 4, 8]
    model.dropout: {low: 0.0, high: 0.8}
    model.attention_dropout: {low: 0.0, high: 0.6}
    model.skip: [null, residual]
