"""Who people are, and the key with which the server signs."""
