"""What is the same in every ship game, written once for all the systems."""
