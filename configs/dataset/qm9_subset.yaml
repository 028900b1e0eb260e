defaults: [_moleculenet, _self_]
label: [mu, alpha, homo, lumo, gap, r2, zpve, cv, u0, u298, h298, g298]  # the column to predict, or a list of them
meta:
  about: 13,388 rows of MoleculeNet's qm9.csv; only from a mirror, as it has no download of its own
  credit: Ramakrishnan et al. 2014; Wu et al. 2018
  terms: said to be under a Creative Commons licence
  task: graph_regression
  settings: {split: {kind: random}}
  url: null
  arguments: {file: qm9_subset.csv, id: mol_id}
  files: {qm9_subset.csv: null}
