"""The browser table: seats, what each may know and do, and the routes that serve them."""
