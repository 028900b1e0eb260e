_target_: pytorch_lightning.loggers.TensorBoardLogger
name: tensorboard         # its folder, inside the run's
default_hp_metric: false  # add a placeholder metric for the HParams tab
meta:
  about: Event files for TensorBoard
  requires: tensorboard
