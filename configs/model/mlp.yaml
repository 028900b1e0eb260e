defaults: [_stack, _self_]
_target_: graphbench.layers.mlp.MLP
meta:
  about: A perceptron on the features alone, which shows whether the graph helps
  family: baseline
  interfaces: [node_encoder]
  sparse: true
  stackable: true
  search:
    train.lr: {low: 1.0e-3, high: 5.0e-2, log: true}
    train.weight_decay: {low: 1.0e-6, high: 1.0e-2, log: true}
    model.hidden: [16, 32, 64, 128, 256]
    model.layers: [1, 2, 3]
    model.dropout: {low: 0.0, high: 0.8}
