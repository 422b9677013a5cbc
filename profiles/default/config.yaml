# Snakemake finds this beside the Snakefile and applies it to every call.
rerun-incomplete: true # after a crash, go on without being told to
rerun-triggers: mtime # settings and code count by content; see `stamp` in rules/common.smk
scheduler: greedy # the default solves an integer program between jobs
max-jobs-per-timespan: 1000/1s
