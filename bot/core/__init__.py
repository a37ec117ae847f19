"""What every subject stands on. It knows none of them."""
