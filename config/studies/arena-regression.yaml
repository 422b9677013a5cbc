# As arena-wide, on tables whose target is a quantity.
format: 1
extends: arena-wide
title: The arena, regression
datasets: [cpu-act, bodyfat, triazines, pol, ames]
protocol:
  metric: r2
