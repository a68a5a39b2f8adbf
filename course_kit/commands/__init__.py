"""The subcommands of `hdstats`. Each imports its machinery when it runs, so that `--help` is instant."""
