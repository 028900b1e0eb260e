_target_: pytorch_lightning.loggers.CSVLogger
name: csv      # its folder, inside the run's
version: null  # a folder inside that; null takes a new one for each sitting
meta:
  about: Lightning's metrics.csv and hparams.yaml
