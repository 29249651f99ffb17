"""Rules on the columns of a table: which cells changed is read off the example, and how is searched for."""
