# Selectors are judged on held-out score and size, so the outputs of fitness are left out.
standard: [datasets, protocol, overview, held-out, held-out-tests, held-out-ranks, feature-counts,
  stability, time]
figures:
  trade-off:
    kind: scatter
    x: share_selected
    y: held_out_score
    reference: auto
    caption: Held-out score against subset size on the ordinary tables, on which the default search was tuned.
  held-out:
    kind: bars
    measure: held_out_score
    reference: auto
    caption: "{Measure} on each of the ordinary tables."
