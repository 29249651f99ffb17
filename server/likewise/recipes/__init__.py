"""The recipe book: general rules for the chores that people keep doing, and their look-up."""
