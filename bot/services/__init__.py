"""One function for each thing that a user does: authorise, load, apply, store. Discord is unknown here."""
