"""What the panels share: small widgets, actions, colours and remembered layout."""
