# wandb sweep examples/wandb_sweep.yaml
# wandb agent ENTITY/PROJECT/SWEEP_ID
program: graphbench
command:
  - ${program}
  - dataset=cora
  - model=gcn
  - seeds=3
  - logger=wandb
  - ${args_no_hyphens}
method: bayes
run_cap: 50
metric:
  name: result/val/accuracy  # never a test score
  goal: maximize
parameters:  # dotted keys, not nested ones; write null as the text "null"
  train.lr: {distribution: log_uniform_values, min: 1.0e-3, max: 5.0e-2}
  train.weight_decay: {distribution: log_uniform_values, min: 1.0e-6, max: 1.0e-2}
  model.hidden: {values: [16, 32, 64, 128]}
  model.dropout: {distribution: uniform, min: 0.0, max: 0.8}
