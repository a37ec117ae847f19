"""The rolls between tasks: single ones, calls, contests and Luck."""
