"""Single rolls, called rolls, contests and Luck."""
