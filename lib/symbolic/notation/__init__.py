"""A line as written: its tree, how it is read, and how it is typeset."""
