"""`satdoku serve`: a thin, stateless layer between the page in `static/` and the API."""
