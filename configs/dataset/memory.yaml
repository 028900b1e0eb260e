_target_: graphbench.data.objects.missing
label: null       # the attribute to predict, or a list of them; null takes a Data's y
features: null    # the attributes that are features; null takes x, or for networkx all that have no other role
ignore: null      # attributes to leave out
weight: null      # the attribute that weighs the edges; null takes edge_weight, or for networkx weight
directed: null    # null does as the graph does
label_type: auto  # networkx only: classes or values; auto decides from the values
missing: null     # networkx only: the values that mean no label; null takes the usual ones, such as NA
categories: null  # networkx only: attributes to read as categories
text: null        # networkx only: attributes to read as text
split: null       # networkx only: an attribute that says train, val or test
time: null        # networkx only: an attribute of dates or numbers, for a split by time
group: null       # networkx only: an attribute whose groups a split keeps together
dates: null       # networkx only: dmy or mdy, for dates such as 01/02/2024
meta:
  about: A graph passed from Python, as in graphbench.run(dataset=graph)
  task: auto
  cached: false
