"""What a program is: frozen values, how they run, their regex and their English."""
