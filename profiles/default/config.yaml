# Snakemake finds this beside the Snakefile and applies it to every call.
rerun-incomplete: true # after a crash, go on without being told to
rerun-triggers: mtime # settings and code count by content; see `Stamp` in rules/common.smk
quiet: [host, reason, rules] # progress, not lists of files; `--quiet host` brings them back
scheduler: greedy # the default solves an integer program between jobs
