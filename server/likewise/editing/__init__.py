"""From a buffer's history to examples and an instruction, and from a result to edits."""
