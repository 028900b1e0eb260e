_target_: graphbench.data.tables.files.load
edges: null       # the edge table: CSV, TSV, a whitespace list, Parquet or .xlsx, compressed or not
nodes: null       # the node table; without one, the edges name the nodes
path: null        # a graph file instead of tables: GraphML, GML, GEXF, Pajek, Matrix Market or npz
label: null       # the column or columns to predict, from the node table or else the edge table; null predicts links
label_type: auto  # classes or values; auto takes text and a few whole numbers for classes
missing: null     # the label cells that mean "unlabelled", besides blanks; null takes NA, null, ? and the like
id: null          # the node ids; for this and the next six, null looks for the usual names
source: null
target: null
weight: null
time: null        # dates or numbers, for a split by time
split: null       # train, val or test for each row
graph_id: null    # which graph each row belongs to, for many graphs
group: null       # rows of one group stay in one part of the split
features: null    # the only columns to use as features; null uses every column without a role
ignore: null      # columns to leave out
categories: null  # columns to read as categories, such as numeric codes
text: null        # columns to read as words
directed: null    # null follows the file, and is false if the file does not say
dates: null       # dmy or mdy, for dates such as 01/02/2024
decimal: null     # point or comma, for numbers such as 1,234
header: null      # whether a first row without any usual column name is a header; null judges by its cells
meta:
  about: Your own edge and node tables, or a graph file
  task: auto
  inputs: [edges, nodes, path]
