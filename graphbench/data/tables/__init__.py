"""Users' node and edge tables."""
