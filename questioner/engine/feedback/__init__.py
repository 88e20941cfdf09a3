"""Words calls and their differences, for students and for authors."""
