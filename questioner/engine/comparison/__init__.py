"""The one judge of whether a step differs from the reference's: its values, output, exceptions and random answers."""
