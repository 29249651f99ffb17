"""Instructions about a table as a whole, and the frame that any plan gets on one."""
