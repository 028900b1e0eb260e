defaults: [_moleculenet, _self_]
label: measured log solubility in mols per litre  # the column to predict, or a list of them
meta:
  about: 1,128 molecules and their solubility in water
  credit: Delaney 2004; Wu et al. 2018
  terms: its repository is under the MIT licence
  task: graph_regression
  settings: {split: {kind: random}}
  arguments: {file: delaney-processed.csv, id: Compound ID}
  files: {delaney-processed.csv: null}
