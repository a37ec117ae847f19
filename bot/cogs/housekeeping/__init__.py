"""What touches every subject: archives, erasure, deleting and handing over."""
