"""Files of deals, as people type them or as spreadsheets save them."""
