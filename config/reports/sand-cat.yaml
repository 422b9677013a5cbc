tables:
  table-1:
    kind: summary
    measure: fitness
    labels: [bscso, cbscso]
    caption: "The paper's Table 1: fitness with the linear and the two-stage schedule. The last row is its AVGALL."
  table-2:
    kind: summary
    measure: convergence_iteration
    labels: [bscso, sbscso]
    caption: "The paper's Table 2: when the search converges, without and with the guided moves."
  table-3:
    kind: datasets
    names_in_paper: {breastcancer: Breastcancer, wdbc: BreastEW, heart: HeartEW,
      lymphography: Lymphography, spect: SpectEW, ionosphere: IonosphereEW, wine: WineEW, zoo: Zoo}
    caption: "The paper's Table 3: the data sets."
  table-4:
    kind: summary
    measure: accuracy
    labels: [bscso-s1, bscso-s2, bscso, bscso-s4, bscso-v1, bscso-v2, bscso-v3, bscso-v4]
    statistics: {AVG: mean, STD: std}
    caption: "The paper's Table 4: accuracy under each transfer function; plain BSCSO uses S3. The last rows are its AVGALL and STDALL."
  table-5:
    kind: summary
    measure: accuracy
    labels: &five [ga, bpso, bgwo, bscso, pbscso]
    statistics: {AVG: mean, STD: std}
    caption: "The paper's Table 5: accuracy of the five optimizers. The last rows are its AVGALL and STDALL."
  table-6:
    kind: summary
    measure: fitness
    labels: *five
    statistics: {AVG: mean, STD: std}
    caption: "The paper's Table 6: fitness of the five optimizers. The last rows are its AVGALL and STDALL."
figures:
  figure-1:
    kind: bars
    measure: n_selected
    labels: *five
    caption: "The paper's Figure 1: subset size."
