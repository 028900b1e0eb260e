_target_: graphbench.data.sets.geom_gcn.load
directed: false  # true passes messages only along each link's direction
meta:
  about: 2,277 Wikipedia pages in 5 bands of traffic; 10 public splits
  credit: Rozemberczki et al. 2021; Pei et al. 2020
  terms: none stated
  task: node_classification
  arguments: {stem: chameleon}
  folder: heterophily
  url: https://raw.githubusercontent.com/graphdml-uiuc-jlu/geom-gcn/f1fc0d14b3b019c562737240d06ec83b07d16a8f/
  files:
    new_data/chameleon/out1_graph_edges.txt: 45ac593de9207470090230c8fd76beeb2f60b5371a9be088e8bf31e7f0619a4b
    new_data/chameleon/out1_node_feature_label.txt: 5fd29736ff31b43a1bfcf305bc8b4cffc3103fb0957667976b2ea0f78aedcf5b
    splits/chameleon_split_0.6_0.2_0.npz: 36605525b69be4e7df5b31fe6a1d044288c6ebf9f9f0514ca151f6a36afc5e8b
    splits/chameleon_split_0.6_0.2_1.npz: d0779d5a1bedf1967d394468a52c0175fb00595d361fba897faf73322386c952
    splits/chameleon_split_0.6_0.2_2.npz: 86ad0d827bf4301dff830598fc0b70d0dd8689c5b4d72dab1d87a6c1970c4c6e
    splits/chameleon_split_0.6_0.2_3.npz: 37b3e994adf3afc55e16b617ed05af4e3ce308800755839084d77eced0528e9d
    splits/chameleon_split_0.6_0.2_4.npz: f6b1d067b2b330132839d8b6120077bdc6cf759f7ce421f881a02e2953ec4596
    splits/chameleon_split_0.6_0.2_5.npz: e7661834275c826692510cea0457b18b2c1ee38771f178d06e701b97541a1f6d
    splits/chameleon_split_0.6_0.2_6.npz: 16648d1197c1d3a2dec385346212c382030b0d5a8c997f4255aa2afa68a6b174
    splits/chameleon_split_0.6_0.2_7.npz: 61adcc53846becefecd466a5364dda23b983d387d1ac5d58c6e24d080c0fcba7
    splits/chameleon_split_0.6_0.2_8.npz: 7076ad5341a8218b1f5b6eccf9cfd15d28286ea11ef5c06eeee77af24ff2bf63
    splits/chameleon_split_0.6_0.2_9.npz: 743c4f813bf6130398a6511eb9ff07d2366c73bd6c7fddaf226a3f9e2917e0e7
