defaults: [_moleculenet, _self_]
label: Class  # the column to predict, or a list of them
meta:
  about: 1,513 molecules that inhibit BACE-1 or not; scaffold split
  credit: Subramanian et al. 2016; Wu et al. 2018
  terms: none stated
  task: graph_classification
  arguments: {file: bace.csv, id: CID}
  files: {bace.csv: null}
