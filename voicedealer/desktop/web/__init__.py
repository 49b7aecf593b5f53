"""The server for phones, the table page and a TV."""
