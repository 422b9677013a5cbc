"""Masks in, scores out: compiled k-NN and SVM, and any scikit-learn estimator."""
