"""What runs in the same process as a Python program. It uses only the standard library, and knows no expected value."""
