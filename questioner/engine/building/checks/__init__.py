"""Grades the author's own programs as a student's would be, which gives the limits and shows what is amiss."""
