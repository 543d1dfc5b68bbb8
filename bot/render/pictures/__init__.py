"""Maps and ship sheets, drawn from neutral data."""
