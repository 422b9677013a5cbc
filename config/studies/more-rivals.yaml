# Six rivals that reviewers ask for, beside the arena's published runs.
format: 1
joins: arena
title: Six more rivals in the arena
optimizers:
  woa: {optimizer: woa}
  hho: {optimizer: hho}
  de: {optimizer: de}
  cso: {optimizer: cso}
  sfe: {optimizer: sfe}
  nsga2: {optimizer: nsga2}
report:
  standard: [overview, ranks, held-out-ranks]
