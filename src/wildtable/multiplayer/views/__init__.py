"""What a seat is shown, as plain data. docs/programming/http.md describes it."""
