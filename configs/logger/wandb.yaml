_target_: graphbench.runner.weights_and_biases.WandbCopy
project: null  # null takes WANDB_PROJECT, or else graphbench
entity: null   # your team; null takes W&B's default
group: null    # null takes WANDB_RUN_GROUP, or else the sweep's id
tags: []       # added to the names of the data set, model and task
mode: auto     # online, offline or disabled; auto takes WANDB_MODE, or else is online if you have credentials
meta:
  about: Weights & Biases, online with credentials and offline without
