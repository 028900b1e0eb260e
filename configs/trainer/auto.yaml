accelerator: auto      # cpu or gpu; auto takes a CUDA GPU if there is one
devices: 1             # or one GPU's number, as in [2]
precision: 32-true     # or bf16-mixed
deterministic: null    # true makes torch refuse operations that are not repeatable
detect_anomaly: false  # find the operation that first gives NaN, slowly
profiler: null         # simple or advanced prints where Lightning's time went
meta:
  about: A GPU if there is one, or else the CPU
