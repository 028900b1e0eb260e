defaults: [auto, _self_]
accelerator: gpu
meta:
  about: A CUDA GPU
