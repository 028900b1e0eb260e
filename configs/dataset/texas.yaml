_target_: graphbench.data.sets.geom_gcn.load
directed: false  # true passes messages only along each link's direction
meta:
  about: 183 university web pages of 5 kinds; 10 public splits
  credit: Craven et al. 1998; Pei et al. 2020
  terms: none stated
  task: node_classification
  arguments: {stem: texas}
  folder: heterophily
  url: https://raw.githubusercontent.com/graphdml-uiuc-jlu/geom-gcn/master/
  files:
    new_data/texas/out1_graph_edges.txt: 0fe85183243a78cbee9b85a684f8240963d04d1020d10e9cd2b8cfb25e33b476
    new_data/texas/out1_node_feature_label.txt: cf5a3ca346cdd1210b8342e22517fcbbdae658065b7a3145f59350e50e6236a3
    splits/texas_split_0.6_0.2_0.npz: 7ba77bf7a8856fcc0ab15623a611b8cdce994e820f577da914123fb4f45272b0
    splits/texas_split_0.6_0.2_1.npz: 21cc244a96e3c51ad7993afb4dd227f90e467d82b964bb42d7d9fc500a6ef87f
    splits/texas_split_0.6_0.2_2.npz: b9e96a699ccf3a4c31ffbd03e52b25570889833425d20fa44e06c37b327cf61e
    splits/texas_split_0.6_0.2_3.npz: 1a7deeb1285009789d5e6045d7e39f7d019c9223d9a75a2b7ce5e26d33b51f63
    splits/texas_split_0.6_0.2_4.npz: b5419ff3fe31adcae66fdb085d4f47d0b188e9436ab59f438632af969aafc674
    splits/texas_split_0.6_0.2_5.npz: 68405fd1b9ff6105d99717220ecbd198785e338bf4a73abee722bbc9703d2667
    splits/texas_split_0.6_0.2_6.npz: 8ad78b973164e70e5ac0d282e79adcbc6006e373909fbdfd72a13131e09040b8
    splits/texas_split_0.6_0.2_7.npz: a84bcbf997365bddf5fdf72ed49dc7e435e475f8c6210f8cdee7c8581a2bd6df
    splits/texas_split_0.6_0.2_8.npz: 65ba65f296f91d40d2d7d3c9369b67415094a7e254c6eee48cd6d6531c586fdf
    splits/texas_split_0.6_0.2_9.npz: 4306981d654ad8835c000c1f73fb6c1e60dfe99e26c13a6073f3b0f4cc3ce6ee
