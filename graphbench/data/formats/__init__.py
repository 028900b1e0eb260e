"""Users' graph files, TU folders and SMILES tables."""
