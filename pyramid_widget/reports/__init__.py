"""What is made from profiles: the gradebook, reviews of many games, practice and a class's page."""
