defaults: [_stack, _self_]
_target_: graphbench.models.convolutional.gcn.GCN
bias: true  # add a bias in each layer
meta:
  about: Graph convolutional network
  family: convolutional
  paper: Kipf and Welling 2017, arXiv:1609.02907
  interfaces: [node_encoder]
  sparse: true
  stackable: true
  search:
    train.lr: {low: 1.0e-3, high: 5.0e-2, log: true}
    train.weight_decay: {low: 1.0e-6, high: 1.0e-2, log: true}
    model.hidden: [16, 32, 64, 128, 256]
    model.layers: [1, 2, 3]
    model.dropout: {low: 0.0, high: 0.8}
    model.skip: [null, residual]
