"""What a regrade writes: the tables for staff, each LMS's gradebook, and the feedback that goes back to students."""
