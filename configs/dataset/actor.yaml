_target_: graphbench.data.sets.geom_gcn.load
directed: false  # true passes messages only along each link's direction
meta:
  about: 7,600 actors in 5 categories, joined by shared Wikipedia pages; 10 public splits
  credit: Tang et al. 2009; Pei et al. 2020
  terms: none stated
  task: node_classification
  arguments: {stem: film}
  folder: heterophily
  url: https://raw.githubusercontent.com/graphdml-uiuc-jlu/geom-gcn/master/
  files:
    new_data/film/out1_graph_edges.txt: 997cdce67ea9c29257d3ffe796328391931901cf823830affa453178b60e2c3e
    new_data/film/out1_node_feature_label.txt: 1d5cdd094f8b91e770f6decfca85b35cf42f75d1efb51055fd6af16e11820ff8
    splits/film_split_0.6_0.2_0.npz: 4505a41d4e90abd94d1ec22571ce528b09ad7cf20d87f764aebd4177590767f5
    splits/film_split_0.6_0.2_1.npz: 1871b0d24e3977c41e378fd24acc8025b63f86b77739be77a5b558d1287f207d
    splits/film_split_0.6_0.2_2.npz: d26680e911ef3ecc9fc2a26d90c9d35028c63aadd7a5aea774649d1496c282cb
    splits/film_split_0.6_0.2_3.npz: 6755ad5f6a0be8594b344af3d2261eed935b83b73c4d70136e1a7beea7f78cb0
    splits/film_split_0.6_0.2_4.npz: 328fdca62b25074f21f2922518e042f24b3b8a1fc378f9dfb2cae36439aed902
    splits/film_split_0.6_0.2_5.npz: 5b3161a8dc8de4b2e651ebd56d68e768d1377044895b325566117fe26ab81cb7
    splits/film_split_0.6_0.2_6.npz: e251b38abd4d7931b5e9ae5aba99dcdf87f0be283bdf6e65421274a1c9ef1df6
    splits/film_split_0.6_0.2_7.npz: 12164ef9f5620a2f12a387f4f2b8636859d42201101d6d32829ade62d5a98326
    splits/film_split_0.6_0.2_8.npz: 405cd1f7f631f678119f8bf2405809e86614d532985beb59566fcf95abd35b3f
    splits/film_split_0.6_0.2_9.npz: 505691c5d41bb37b20d085415dcdde2e8e68b5bc4e1feb2c0e361308002012bb
