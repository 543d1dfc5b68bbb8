"""Maps and ship diagrams, drawn from neutral data."""
