"""From examples to candidate programs. Link costs are passed in."""
