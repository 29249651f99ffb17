"""From English to features and plans. Saved names are passed in."""
