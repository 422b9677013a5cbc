# The paper's case study. Its data set is unknown; the Wisconsin prognostic data stand in.
format: 1
extends: sooty-tern
title: Breast-cancer recurrence
datasets: [wpbc]
stand_ins: [wpbc]
runs: 10
