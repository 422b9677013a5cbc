title: Written by release 0.1.0
datasets: [iris]
runs: 2
protocol: {evaluations: 30}
proposed: anneal
optimizers:
  anneal: {optimizer: "annealing.py:anneal", settings: {temperature: 0.005}}
  vbpso: {optimizer: vbpso}
