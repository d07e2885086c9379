"""Card faces, the table's geometry, and the pictures and HTML that cells show."""
