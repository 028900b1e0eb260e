defaults: [_stack, _self_]
_target_: graphbench.models.convolutional.gin.GIN
learn_eps: false  # learn the extra weight of a node's own vector; false is the paper's GIN-0
norm: batch
head: true
meta:
  about: Graph isomorphism network
  family: convolutional
  paper: Xu, Hu, Leskovec and Jegelka 2019, arXiv:1810.00826
  interfaces: [node_encoder]
  sparse: true
  stackable: true
  tasks:
    graph_classification: {model: {layers: 4}, task: {readout: sum, per_layer: true}, train: {epochs: 100}}
    graph_regression: {model: {layers: 4}}  # a perceptron on the last sum validates better here
  search:
    train.lr: {low: 1.0e-4, high: 2.0e-2, log: true}
    model.hidden: [32, 64, 128]
    model.layers: [2, 3, 4, 5]
    model.dropout: {low: 0.0, high: 0.5}
