"""A ship's sheet, drawn block by block."""
