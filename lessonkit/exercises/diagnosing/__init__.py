"""Working out why a wrong answer is wrong."""
