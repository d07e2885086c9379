"""Reading what people type, and saving games."""
