"""Arrays in, arrays out: the cost, the solvers, the features, the model and its validation."""
