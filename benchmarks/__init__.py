"""Speed and size, which no test times."""
