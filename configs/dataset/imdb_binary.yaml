defaults: [_tu, _self_]
meta:
  about: 1,000 actors' ego networks in 2 genres; no features
  credit: Yanardag and Vishwanathan 2015; Morris et al. 2020
  arguments: {file: IMDB-BINARY.zip}
  files: {IMDB-BINARY.zip: null}
