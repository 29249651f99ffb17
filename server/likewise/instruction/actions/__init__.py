"""The actions that an instruction can ask for, and what each does."""
