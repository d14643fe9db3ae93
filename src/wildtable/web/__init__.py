"""The browser table: the HTTP server, its routes and its pages. What a seat may know and do is in `multiplayer`."""
