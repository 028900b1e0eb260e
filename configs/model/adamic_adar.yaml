_target_: graphbench.models.baselines.adamic_adar.AdamicAdar
meta:
  about: Score a pair by its shared neighbours, the rarer the higher
  family: baseline
  paper: Adamic and Adar 2003
  interfaces: [link_scorer]
  sparse: true
  ignores_features: true
