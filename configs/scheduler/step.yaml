_target_: torch.optim.lr_scheduler.StepLR
step_size: 50  # epochs between cuts
gamma: 0.5     # factor of each cut
meta:
  about: Cut the learning rate at fixed intervals
  stackable: true
  positive: [step_size, gamma]
