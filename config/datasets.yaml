# The UCI data sets. swarmselect/data/catalogue.py defines each key; docs/data.md says how to add one.
# Lines and columns count from 1. `checksum` is that of the parsed table, not of a file.
# No address has been tested against UCI. `unconfirmed` lists what no public source confirms.

arrhythmia:
  title: Arrhythmia
  url: https://archive.ics.uci.edu/static/public/5/arrhythmia.zip
  credit: H. A. Guvenir, B. Acar, H. Muderrisoglu, R. Quinlan (1997)
  licence: CC BY 4.0
  doi: 10.24432/C5BS32
  rows: 452
  features: 279
  classes: 13
  checksum: 6fe8a3d07a9a77b9d5e6e6be3994125e06cd5767a72adccae71d8f110ec0ef49
  format:
    files: [arrhythmia.data]
    label: 280

breastcancer:
  title: Breast cancer
  url: https://archive.ics.uci.edu/static/public/15/breast+cancer+wisconsin+original.zip
  credit: W. Wolberg (1990)
  licence: CC BY 4.0
  doi: 10.24432/C5HP4Z
  rows: 699
  features: 9
  classes: 2
  checksum: 627bddf72fc4c93a0d9402a9bfac73080661b1f68499241e2ffd1c9ea313ac0d
  format:
    files: [breast-cancer-wisconsin.data]
    label: 11
    group: 1  # a sample code; 699 rows share 645 of them
    names: [clump_thickness, cell_size_uniformity, cell_shape_uniformity, marginal_adhesion,
      epithelial_cell_size, bare_nuclei, bland_chromatin, normal_nucleoli, mitoses]

dermatology:
  title: Dermatology
  url: https://archive.ics.uci.edu/static/public/33/dermatology.zip
  credit: N. Ilter, H. A. Guvenir (1998)
  licence: CC BY 4.0
  doi: 10.24432/C5FK5P
  rows: 366
  features: 34
  classes: 6
  checksum: c67ddbeaa3dec9af2978a8cc6d1a1cbdfe39a8fb3580741b5f2c5e9018238a17
  format:
    files: [dermatology.data]
    label: 35
    names: [erythema, scaling, definite_borders, itching, koebner_phenomenon, polygonal_papules,
      follicular_papules, oral_mucosal_involvement, knee_elbow_involvement, scalp_involvement,
      family_history, melanin_incontinence, eosinophils_in_infiltrate, pnl_infiltrate,
      papillary_dermis_fibrosis, exocytosis, acanthosis, hyperkeratosis, parakeratosis,
      rete_ridge_clubbing, rete_ridge_elongation, suprapapillary_thinning, spongiform_pustule,
      munro_microabscess, focal_hypergranulosis, granular_layer_disappearance, basal_layer_damage,
      spongiosis, saw_tooth_retes, follicular_horn_plug, perifollicular_parakeratosis,
      mononuclear_infiltrate, band_like_infiltrate, age]

divorce:
  title: Divorce
  url: https://archive.ics.uci.edu/static/public/539/divorce+predictors+data+set.zip
  older_url: https://archive.ics.uci.edu/ml/machine-learning-databases/00497/divorce.rar
  credit: M. K. Yontem, K. Adem, T. Ilhan, S. Kilicarslan (2019)
  licence: CC BY 4.0
  doi: 10.24432/C53W5P
  unconfirmed: [url]
  rows: 170
  features: 54
  classes: 2
  checksum: 55f050cb56f05110c31b07ee2132c4b9225e4e8d628d6ae87e4f0bfed741823d
  format:
    files: [divorce.csv]
    layout: semicolon
    header: 1
    label: 55

forest-types:
  title: Forest types
  url: https://archive.ics.uci.edu/static/public/333/forest+type+mapping.zip
  credit: B. Johnson (2012)
  licence: CC BY 4.0
  doi: 10.24432/C5QP56
  rows: 523
  features: 27
  classes: 4
  checksum: a701b936bafaf9fbf647b59e67c8ac362bf57d93d6d543e88b111fceca28d1b4
  format:
    files: [training.csv, testing.csv]
    header: 1
    label: 1

glass:
  title: Glass
  url: https://archive.ics.uci.edu/static/public/42/glass+identification.zip
  credit: B. German (1987)
  licence: CC BY 4.0
  doi: 10.24432/C5WW2P
  rows: 214
  features: 9
  classes: 6
  checksum: 6bbf149b51395f4dfb21b1cb6cf7daf9f7d6ce15262616a679e901f3470c8f5a
  format:
    files: [glass.data]
    label: 11
    drop: [1]  # the id, which alone gives the class
    names: [RI, Na, Mg, Al, Si, K, Ca, Ba, Fe]

heart:
  title: Heart
  url: https://archive.ics.uci.edu/static/public/145/statlog+heart.zip
  credit: StatLog project (UCI names no creator or year)
  licence: CC BY 4.0
  doi: 10.24432/C57303
  rows: 270
  features: 13
  classes: 2
  checksum: 48bbf8ef7978bb122bc2a380a8dd7616377e20e66020ad88eee0609f013455a0
  format:
    files: [heart.dat]
    layout: space
    label: 14
    names: [age, sex, chest_pain, resting_blood_pressure, cholesterol, fasting_blood_sugar,
      resting_ecg, max_heart_rate, exercise_angina, oldpeak, slope, major_vessels, thal]

hepatitis:
  title: Hepatitis
  url: https://archive.ics.uci.edu/static/public/46/hepatitis.zip
  credit: G. Gong (donor, 1988)
  licence: CC BY 4.0
  doi: 10.24432/C5Q59J
  rows: 155
  features: 19
  classes: 2
  checksum: 7129003b530a1945b54ed0d531125f40c25e87054125482b8f879f4212316d70
  format:
    files: [hepatitis.data]
    label: 1
    names: [age, sex, steroid, antivirals, fatigue, malaise, anorexia, liver_big, liver_firm,
      spleen_palpable, spiders, ascites, varices, bilirubin, alk_phosphate, sgot, albumin, protime,
      histology]

hill-valley:
  title: Hill-valley
  url: https://archive.ics.uci.edu/static/public/166/hill+valley.zip
  credit: L. Graham, F. Oppacher (2008)
  licence: CC BY 4.0
  doi: 10.24432/C5JC8P
  rows: 1212
  features: 100
  classes: 2
  checksum: 5961d8dc3bcfa0b599f532550964d503df941180c96f68624bd2f03e77ce15af
  format:
    files: [Hill_Valley_without_noise_Training.data, Hill_Valley_without_noise_Testing.data]
    header: 1
    label: 101

immunotherapy:
  title: Immunotherapy
  url: https://archive.ics.uci.edu/static/public/428/immunotherapy+dataset.zip
  older_url: https://archive.ics.uci.edu/ml/machine-learning-databases/00428/Immunotherapy.xlsx
  credit: F. Khozeimeh, R. Alizadehsani, M. Roshanzamir, A. Khosravi, P. Layegh, S. Nahavandi (paper 2017; at UCI 2018)
  licence: CC BY 4.0
  unconfirmed: [url, licence]
  rows: 90
  features: 7
  classes: 2
  checksum: 36e052f278e12df326564916aeb1b92d2643dfe5395df98f911c48a67cb53aa1
  format:
    files: [Immunotherapy.xlsx]
    aliases: {Immunotherapy.resaved.xlsx: Immunotherapy.xlsx}
    layout: excel
    header: 1
    label: 8
    names: [sex, age, time, number_of_warts, type, area, induration_diameter]

ionosphere:
  title: Ionosphere
  url: https://archive.ics.uci.edu/static/public/52/ionosphere.zip
  credit: V. Sigillito, S. Wing, L. Hutton, K. Baker (1989)
  licence: CC BY 4.0
  doi: 10.24432/C5W01B
  rows: 351
  features: 34
  classes: 2
  checksum: 5eb673e1d0985e46c28407b731bf4376ad541441a653d6139d6dd3639e7d1b73
  format:
    files: [ionosphere.data]
    label: 35

iris:
  title: Iris
  url: https://archive.ics.uci.edu/static/public/53/iris.zip
  credit: R. A. Fisher (1936)
  licence: CC BY 4.0
  doi: 10.24432/C56C76
  rows: 150
  features: 4
  classes: 3
  checksum: 72af571bbbdbce1c2da5aaff4171b13fd1b50687f8620e859b50bb86f509fb4c
  bundled: {loader: load_iris, labels: [Iris-setosa, Iris-versicolor, Iris-virginica]}
  format:
    files: [bezdekIris.data]  # iris.data has errors in two rows
    label: 5
    names: [sepal_length, sepal_width, petal_length, petal_width]

libras:
  title: Libras
  url: https://archive.ics.uci.edu/static/public/181/libras+movement.zip
  credit: D. Dias, S. Peres, H. Biscaro (2009)
  licence: CC BY 4.0
  doi: 10.24432/C5GC82
  rows: 360
  features: 90
  classes: 15
  checksum: 3851df833784ad47b0e21f71e22dfe74d9564f0f3e770ff30511b0e62d4f9e61
  format:
    files: [movement_libras.data]
    label: 91

lsvt:
  title: LSVT voice
  url: https://archive.ics.uci.edu/static/public/282/lsvt+voice+rehabilitation.zip
  credit: A. Tsanas (2014)
  licence: CC BY 4.0
  doi: 10.24432/C52S4Z
  unconfirmed: [licence]
  rows: 126
  features: 310
  classes: 2
  checksum: ec6f9c486e180debfd9f1976102f820d32df3c071b2f0c1973b8283ec4a5e8bd
  format:
    files: [LSVT_voice_rehabilitation.xlsx]
    layout: excel
    sheets: [Data, Binary response, Subject demographics]
    header: 1
    label: 311
    group: 312
    drop: [313, 314]  # age and gender

lymphography:
  title: Lymphography
  url: https://archive.ics.uci.edu/static/public/63/lymphography.zip
  credit: M. Zwitter, M. Soklic (1988), Institute of Oncology, Ljubljana
  licence: CC BY 4.0
  doi: 10.24432/C54598
  rows: 148
  features: 18
  classes: 4
  checksum: 6ad6869c460e0344ad911a9f9b025d9ba3eee2d25b41aa9232dc92489a758cce
  format:
    files: [lymphography.data]
    label: 1
    names: [lymphatics, block_of_afferent, block_of_lymph_c, block_of_lymph_s, by_pass,
      extravasates, regeneration, early_uptake, nodes_diminished, nodes_enlarged, changes_in_lymph,
      defect_in_node, changes_in_node, changes_in_structure, special_forms, dislocation,
      exclusion_of_node, number_of_nodes]

madelon:
  title: Madelon
  url: https://archive.ics.uci.edu/static/public/171/madelon.zip
  credit: I. Guyon (2004)
  licence: CC BY 4.0
  doi: 10.24432/C5602H
  rows: 2600
  features: 500
  classes: 2
  checksum: 2b5e58e9455ea1bb878ebb7178040827e5ac97200fe10198ca7eaaad52afb50a
  format:
    files: [madelon_train.data, madelon_valid.data]
    label_files: [madelon_train.labels, madelon_valid.labels]
    layout: space
    label: 501

malicious-executable:
  title: Malicious executable
  url: https://archive.ics.uci.edu/static/public/355/detect+malacious+executable+antivirus.zip
  credit: P. A. Rumao (2016)
  licence: CC BY 4.0
  unconfirmed: [url, licence, credit]
  rows: 373
  features: 531
  classes: 2
  checksum: 6830c198dc02bc3a923661390f7d0a7dde474ef9a50d8f903b9c6ec58ec9fc4a
  format:
    files: [dataset.train]
    layout: sparse
    label: 1

musk1:
  title: Musk 1
  url: https://archive.ics.uci.edu/static/public/74/musk+version+1.zip
  credit: D. Chapman, A. Jain (1994)
  licence: CC BY 4.0
  doi: 10.24432/C5ZK5B
  unconfirmed: [licence]
  rows: 476
  features: 166
  classes: 2
  checksum: 9bae6e94cfd8e225428bc10f46fc1caee5470cd5c6e38af36d7567caa8010601
  format:
    files: [clean1.data]
    label: 169
    group: 1  # the molecule
    drop: [2]  # the conformation's name

parkinsons:
  title: Parkinsons
  url: https://archive.ics.uci.edu/static/public/174/parkinsons.zip
  credit: M. Little (2007)
  licence: CC BY 4.0
  doi: 10.24432/C59C74
  rows: 195
  features: 22
  classes: 2
  checksum: 226ccd9b21b890c6b6c9468efefe558b97fb6e82eba106528dce6d1cdcb1f505
  format:
    files: [parkinsons.data]
    header: 1
    label: 18
    group: 1
    group_pattern: S[0-9]+

parkinsons-speech:
  title: Parkinsons speech
  url: https://archive.ics.uci.edu/static/public/470/parkinson+s+disease+classification.zip
  credit: C. Sakar, G. Serbes, A. Gunduz, H. Nizam, B. Sakar (2018)
  licence: CC BY 4.0
  doi: 10.24432/C5MS4X
  rows: 756
  features: 753
  classes: 2
  checksum: 2dae3e47314b37c1926c4fb81c0a521b9c92eb7381fe0974c21bf8b5473d8109
  format:
    files: [pd_speech_features.csv]
    header: 2
    label: 755
    group: 1

scadi:
  title: SCADI
  url: https://archive.ics.uci.edu/static/public/446/scadi.zip
  credit: M. S. Zarchi, S. M. M. Fatemi Bushehri, M. Dehghanizadeh (2018)
  licence: CC BY 4.0
  unconfirmed: [url, licence]
  rows: 70
  features: 205
  classes: 7
  checksum: 35c7d600f2e6806e759823fb6035f2f4edabe0a0829ae53d188e5b9d2136b53d
  format:
    files: [SCADI.csv]
    header: 1
    label: 206

seeds:
  title: Seeds
  url: https://archive.ics.uci.edu/static/public/236/seeds.zip
  credit: M. Charytanowicz, J. Niewczas, P. Kulczycki, P. Kowalski, S. Lukasik (2010)
  licence: CC BY 4.0
  doi: 10.24432/C5H30K
  rows: 210
  features: 7
  classes: 3
  checksum: 4650d3e4cb42daf4c95272d594804436ac39768759ddd4fb2b856ed80a31fe9e
  format:
    files: [seeds_dataset.txt]
    layout: space
    label: 8
    names: [area, perimeter, compactness, kernel_length, kernel_width, asymmetry, groove_length]

sonar:
  title: Sonar
  url: https://archive.ics.uci.edu/static/public/151/connectionist+bench+sonar+mines+vs+rocks.zip
  credit: T. Sejnowski, R. Gorman (1988)
  licence: CC BY 4.0
  doi: 10.24432/C5T01Q
  rows: 208
  features: 60
  classes: 2
  checksum: 5705bcdc7d4733794f5cc3ef210beec52fe0130c0480a2d8e7dc715dd95ef4a7
  format:
    files: [sonar.all-data]
    label: 61

spect:
  title: SPECT
  url: https://archive.ics.uci.edu/static/public/95/spect+heart.zip
  credit: K. Cios, L. Kurgan, L. Goodenday (2001)
  licence: CC BY 4.0
  doi: 10.24432/C5P304
  rows: 267
  features: 22
  classes: 2
  checksum: 20aa7e81f37e7bd81abd8e69c5abdc08c2aff3392ee44c56f93782eb1aeb7dde
  format:
    files: [SPECT.train, SPECT.test]
    label: 1

tic-tac-toe:
  title: Tic-tac-toe
  url: https://archive.ics.uci.edu/static/public/101/tic+tac+toe+endgame.zip
  credit: D. Aha (1991)
  licence: CC BY 4.0
  doi: 10.24432/C5688J
  rows: 958
  features: 9
  classes: 2
  checksum: d6e20df39600f1b60ac8f3c098da3e211d992848f55d4bddf971f1de35db5a6e
  format:
    files: [tic-tac-toe.data]
    label: 10
    codes: {x: 1, b: 0, o: -1}
    names: [top_left, top_middle, top_right, middle_left, middle_middle, middle_right, bottom_left,
      bottom_middle, bottom_right]

urban-land-cover:
  title: Urban land cover
  url: https://archive.ics.uci.edu/static/public/295/urban+land+cover.zip
  credit: B. Johnson (2013)
  licence: CC BY 4.0
  doi: 10.24432/C53S48
  rows: 675
  features: 147
  classes: 9
  checksum: 6e8f493e8d5a0572923403239318f77e115af1a1ec9536f3175f9bed4e644d0c
  format:
    files: [training.csv, testing.csv]
    header: 1
    label: 1

vehicle:
  title: Vehicle
  url: https://archive.ics.uci.edu/static/public/149/statlog+vehicle+silhouettes.zip
  credit: P. Mowforth, B. Shepherd; data by J. P. Siebert (1987), Turing Institute, Glasgow
  licence: CC BY 4.0
  doi: 10.24432/C5HG6N
  unconfirmed: [licence]
  rows: 846
  features: 18
  classes: 4
  checksum: 248a10b1c04c1a1771719be153c1f5874d3799a06a03bd8a1ab38635a54bcd14
  format:
    files: [xaa.dat, xab.dat, xac.dat, xad.dat, xae.dat, xaf.dat, xag.dat, xah.dat, xai.dat]
    layout: space
    label: 19
    names: [compactness, circularity, distance_circularity, radius_ratio, pr_axis_aspect_ratio,
      max_length_aspect_ratio, scatter_ratio, elongatedness, pr_axis_rectangularity,
      max_length_rectangularity, scaled_variance_major, scaled_variance_minor,
      scaled_radius_of_gyration, skewness_major, skewness_minor, kurtosis_minor, kurtosis_major,
      hollows_ratio]

wdbc:
  title: WDBC
  url: https://archive.ics.uci.edu/static/public/17/breast+cancer+wisconsin+diagnostic.zip
  credit: W. Wolberg, O. Mangasarian, N. Street, W. Street (1993)
  licence: CC BY 4.0
  doi: 10.24432/C5DW2B
  rows: 569
  features: 30
  classes: 2
  checksum: f31253fb59c5448dc6fdaa6052746395741ba98be0196d80e26762d7fe3a47aa
  bundled: {loader: load_breast_cancer, labels: [M, B]}
  format:
    files: [wdbc.data]
    label: 2
    drop: [1]  # the id
    names: [mean_radius, mean_texture, mean_perimeter, mean_area, mean_smoothness, mean_compactness,
      mean_concavity, mean_concave_points, mean_symmetry, mean_fractal_dimension, se_radius,
      se_texture, se_perimeter, se_area, se_smoothness, se_compactness, se_concavity,
      se_concave_points, se_symmetry, se_fractal_dimension, worst_radius, worst_texture,
      worst_perimeter, worst_area, worst_smoothness, worst_compactness, worst_concavity,
      worst_concave_points, worst_symmetry, worst_fractal_dimension]

wine:
  title: Wine
  url: https://archive.ics.uci.edu/static/public/109/wine.zip
  credit: S. Aeberhard, M. Forina (1992)
  licence: CC BY 4.0
  doi: 10.24432/C5PC7J
  rows: 178
  features: 13
  classes: 3
  checksum: 54b83c8fa4be358fdec33e894b65db3747859ec0f7391632e7868c7489302a4e
  bundled: {loader: load_wine, labels: ['1', '2', '3']}
  format:
    files: [wine.data]
    label: 1
    names: [alcohol, malic_acid, ash, ash_alcalinity, magnesium, total_phenols, flavanoids,
      nonflavanoid_phenols, proanthocyanins, colour_intensity, hue, od280_od315, proline]

wpbc:
  title: WPBC
  url: https://archive.ics.uci.edu/static/public/16/breast+cancer+wisconsin+prognostic.zip
  older_url: https://archive.ics.uci.edu/ml/machine-learning-databases/breast-cancer-wisconsin/wpbc.data
  credit: W. Wolberg, W. Street, O. Mangasarian (1995)
  licence: CC BY 4.0
  doi: 10.24432/C5GK50
  unconfirmed: [url]
  rows: 198
  features: 32
  classes: 2
  checksum: 01a19688cfa2b5b0d456f1c7c0a35128bfa96e92c6c4ba59cb8bbb4476ade13c
  format:
    files: [wpbc.data]
    label: 2
    drop: [1, 3]  # the id, and the time to recurrence, which leaks the label
    names: [mean_radius, mean_texture, mean_perimeter, mean_area, mean_smoothness, mean_compactness,
      mean_concavity, mean_concave_points, mean_symmetry, mean_fractal_dimension, se_radius,
      se_texture, se_perimeter, se_area, se_smoothness, se_compactness, se_concavity,
      se_concave_points, se_symmetry, se_fractal_dimension, worst_radius, worst_texture,
      worst_perimeter, worst_area, worst_smoothness, worst_compactness, worst_concavity,
      worst_concave_points, worst_symmetry, worst_fractal_dimension, tumour_size, lymph_node_status]

zoo:
  title: Zoo
  url: https://archive.ics.uci.edu/static/public/111/zoo.zip
  credit: R. Forsyth (1990)
  licence: CC BY 4.0
  doi: 10.24432/C5R59V
  rows: 101
  features: 16
  classes: 7
  checksum: f1c93ff7a2fe99ef41190d503a7e614d8f04daad20ad6b691f7bf1cadcae83d3
  format:
    files: [zoo.data]
    label: 18
    drop: [1]  # the animal's name
    names: [hair, feathers, eggs, milk, airborne, aquatic, predator, toothed, backbone, breathes,
      venomous, fins, legs, tail, domestic, catsize]
