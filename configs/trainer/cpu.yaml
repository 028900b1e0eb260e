defaults: [auto, _self_]
accelerator: cpu
meta:
  about: The CPU
