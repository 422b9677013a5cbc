tables:
  diagnosis: {kind: diagnosis, positive: R, caption: Predicting recurrence (class R).}
  features: {kind: frequencies, caption: How often each feature was chosen.}
figures:
  features: {kind: frequencies, caption: How often each feature was chosen.}
