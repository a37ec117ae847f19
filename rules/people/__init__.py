"""What happens to people: injury and healing, absence, personal modifiers and death."""
