"""Projects that an IDE opens as they are: a starter for students, and a bank for authors."""
