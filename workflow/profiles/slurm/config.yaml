# snakemake --profile workflow/profiles/slurm
#
# Searches become Slurm jobs. Downloads, tables, figures and LaTeX stay on the submitting host.
# A search job asks for its own time and memory (workflow/rules/search.smk).
executor: slurm
jobs: 100
local-cores: 2
retries: 1 # a second try gets twice the time, and keeps the finished runs
latency-wait: 60
default-resources:
  mem_mb: 2000
  runtime: 15
  # slurm_partition: your-partition
  # slurm_account: your-account
