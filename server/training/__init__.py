"""The corpus, and the trainers of the data that ships in the wheel."""
