"""How much one roll may ask for."""

MAX_CHARACTERS = 200  # This also bounds the depth of the syntax tree, so walking it by recursion is safe.
MAX_DICE = 1_000  # Across all terms and repeats, rerolls and explosions included.
MAX_REPEATS = 1_000
MAX_SIDES = 1_000_000
MAX_NUMBER = 10**15  # Typed or worked out. Readers of JSON lose digits not far above this.
