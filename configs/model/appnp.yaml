defaults: [_stack, _self_]
_target_: graphbench.models.convolutional.appnp.APPNP
hops: 10           # propagation steps
alpha: 0.1         # share of the first prediction restored at each step
edge_dropout: 0.0  # on the propagation matrix, drawn anew at each step
meta:
  about: A perceptron's predictions, spread by personalised PageRank
  family: convolutional
  paper: Gasteiger, Bojchevski and Günnemann 2019, arXiv:1810.05997
  interfaces: [node_encoder]
  sparse: true
  stackable: true
  search:
    train.lr: {low: 1.0e-3, high: 5.0e-2, log: true}
    train.weight_decay: {low: 1.0e-6, high: 1.0e-2, log: true}
    model.hidden: [16, 32, 64, 128, 256]
    model.dropout: {low: 0.0, high: 0.8}
    model.alpha: {low: 0.05, high: 0.9}
