"""`python -m noughts_tools.tables` rewrites the brains' tables and parts of the manual."""
