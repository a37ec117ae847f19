"""Characters, crews and the levels at which they roll."""
