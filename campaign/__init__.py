"""Campaign files, their plans and runs, reports, and the command line."""
