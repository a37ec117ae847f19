"""Projects that write a book, and what the GM does with one that is finished."""
