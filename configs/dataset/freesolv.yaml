defaults: [_moleculenet, _self_]
label: expt  # the column to predict, or a list of them
meta:
  about: 642 molecules and their free energy of hydration
  credit: Mobley and Guthrie 2014; Wu et al. 2018
  terms: said to be CC BY 4.0
  task: graph_regression
  settings: {split: {kind: random}}
  arguments: {file: SAMPL.csv, id: iupac}
  files: {SAMPL.csv: null}
