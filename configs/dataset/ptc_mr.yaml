defaults: [_tu, _self_]
meta:
  about: 344 molecules, carcinogenic in male rats or not
  credit: Helma et al. 2001; Morris et al. 2020
  arguments: {file: PTC_MR.zip}
  files: {PTC_MR.zip: null}
