defaults: [_tu, _self_]
meta:
  about: 4,110 molecules, active in a cancer screen or not
  credit: Wale et al. 2008; Morris et al. 2020
  arguments: {file: NCI1.zip}
  files: {NCI1.zip: null}
