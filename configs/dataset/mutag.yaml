defaults: [_tu, _self_]
meta:
  about: 188 molecules, mutagenic or not
  credit: Debnath et al. 1991; Morris et al. 2020
  arguments: {file: MUTAG.zip}
  files: {MUTAG.zip: null}
