"""The checks that some cards could be dealt, or could stand so on a table."""
