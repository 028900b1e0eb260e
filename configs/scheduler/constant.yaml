meta:
  about: The learning rate never changes
  stackable: true
