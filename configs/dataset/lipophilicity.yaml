defaults: [_moleculenet, _self_]
label: exp  # the column to predict, or a list of them
meta:
  about: 4,200 molecules and their logD
  credit: AstraZeneca, through ChEMBL; Wu et al. 2018
  terms: CC BY-SA 3.0
  task: graph_regression
  settings: {split: {kind: random}}
  arguments: {file: Lipophilicity.csv, id: CMPD_CHEMBLID}
  files: {Lipophilicity.csv: null}
