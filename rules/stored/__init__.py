"""What works on any stored record or event: versions, marks, packing and erasure."""
