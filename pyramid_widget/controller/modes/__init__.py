"""What can be on the table. A mode never imports its controller: it asks through `mode.Host`."""
