_target_: graphbench.data.sets.embedding.blogcatalog
meta:
  about: 10,312 bloggers with 39 interests, joined by friendships; no features
  credit: Tang and Liu 2009
  terms: its repository is under the GPL-3.0 licence
  task: node_classification
  folder: embedding
  url: https://github.com/phanein/deepwalk/raw/master/example_graphs/
  files:
    blogcatalog.mat: d4f4fb89ce1ccd4b7e2a183386c000773cc9362cc61f1be5b246a6d9c259da8f
