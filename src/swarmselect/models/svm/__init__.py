"""The compiled SVM."""
