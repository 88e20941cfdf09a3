"""Reads what authors write. `jvm` and `python` each read their own files, and share the modules here."""
