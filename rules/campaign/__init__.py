"""What crews carry from one battle to the next."""
