_target_: graphbench.data.sets.moleculenet.load
meta:
  folder: molecules
  url: https://deepchemdata.s3-us-west-1.amazonaws.com/datasets/
