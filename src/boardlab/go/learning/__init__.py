"""The reader's loop of search, label, train and gate, which makes lessons beyond the books'."""
