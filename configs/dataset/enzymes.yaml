defaults: [_tu, _self_]
attributes: true  # add each node's 18 numeric attributes to its one-hot label
meta:
  about: 600 enzymes in 6 classes
  credit: Borgwardt et al. 2005; Morris et al. 2020
  arguments: {file: ENZYMES.zip}
  files: {ENZYMES.zip: null}
