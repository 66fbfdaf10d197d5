"""The server, and the routes and sockets that a browser talks to."""
