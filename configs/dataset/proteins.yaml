defaults: [_tu, _self_]
attributes: false  # add each node's numeric attribute to its one-hot label
meta:
  about: 1,113 proteins, enzymes or not
  credit: Borgwardt et al. 2005; Morris et al. 2020
  arguments: {file: PROTEINS.zip}
  files: {PROTEINS.zip: null}
