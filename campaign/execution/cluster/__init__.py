"""Running steps on Dask. Nothing else imports it, and only `--scheduler` imports this."""
