# Every study, cut down to minutes and to the data that comes with scikit-learn.
output: build/quick
reduce:
  datasets: [iris, wine, wdbc]
  runs: 5
  evaluations: 300
