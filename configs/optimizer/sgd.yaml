_target_: torch.optim.SGD
momentum: 0.9
nesterov: false
meta:
  about: Gradient descent with momentum
  stackable: true
