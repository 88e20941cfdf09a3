"""Points at the line of a wrong answer that needs changing, from runs and small edits of the student's own code."""
