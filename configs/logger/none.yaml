meta:
  about: The run folder alone
