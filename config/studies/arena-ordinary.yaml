# As arena-wide, on tables of 19 to 60 features.
format: 1
extends: arena-wide
title: The arena, ordinary tables
datasets: [spambase, german-credit, kr-vs-kp, segment, sick, splice, telco, oil-spill]
