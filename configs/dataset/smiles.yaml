_target_: graphbench.data.formats.smiles.load
path: null           # a table with one molecule in each row: CSV, TSV, Parquet, Excel or .smi
label: null          # the column to predict, or a list of them; a blank cell is an unknown label
smiles: null         # the column of SMILES; null finds it by its name
id: null             # the column that names the molecules in predictions; without one, the SMILES do
split: null          # a column that says train, val or test; null takes one called split
time: null           # a column of dates or numbers, for a split by time
group: null          # a column whose groups a split keeps together, in place of scaffolds
ignore: null         # columns that get no role from their names
skip_invalid: false  # true leaves out, and counts, the rows whose SMILES cannot be read
label_type: auto     # classes or values; auto decides from the cells
missing: null        # the cells that mean no label; null takes the usual ones, such as NA
header: null         # whether the first row names the columns; null decides from its cells
decimal: null        # point or comma, for numbers such as 1,234
dates: null          # dmy or mdy, for dates such as 01/02/2024
meta:
  about: Your own molecules, as a table of SMILES
  task: auto
  inputs: [path]
