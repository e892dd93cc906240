"""The report: one HTML page that needs no other file and no network.

`model` says what a page shows, and `page.render` writes it.
"""
