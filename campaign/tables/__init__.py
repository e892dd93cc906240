"""Tables of results, and their forms: terminal, Markdown, CSV and LaTeX."""
