"""What a build does with the tests that the author wrote."""
