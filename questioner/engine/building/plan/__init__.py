"""Makes the plan: the cases on which every submission is graded."""
