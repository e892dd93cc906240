"""Campaign files, their plans and runs, reports, and the command line."""

from campaign.shadowing import prefer_own_packages

prefer_own_packages()
