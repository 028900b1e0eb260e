defaults: [_moleculenet, _self_]
label: [mu, alpha, homo, lumo, gap, r2, zpve, cv, u0, u298, h298, g298]  # the column to predict, or a list of them
meta:
  about: 133,885 small molecules and their computed properties; no coordinates
  credit: Ramakrishnan et al. 2014; Wu et al. 2018
  terms: said to be under a Creative Commons licence
  task: graph_regression
  settings: {split: {kind: random}}
  arguments: {file: qm9.csv, id: mol_id}
  files: {qm9.csv: null}
