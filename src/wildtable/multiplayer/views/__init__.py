"""What a seat is shown, as plain data. docs/http.md describes it."""
