defaults: [_moleculenet, _self_]
label: p_np  # the column to predict, or a list of them
meta:
  about: 2,039 molecules that cross the blood-brain barrier or not; scaffold split
  credit: Martins et al. 2012; Wu et al. 2018
  terms: none stated
  task: graph_classification
  arguments: {file: BBBP.csv, id: num}
  files: {BBBP.csv: null}
