"""Getting messages to Discord: their wire form, cards, and the outbox's courier."""
