"""The core against scikit-learn, and the text reader against numpy. Each side gets the layout it likes."""

import numpy as np
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis, QuadraticDiscriminantAnalysis
from sklearn.model_selection import LeaveOneOut, cross_val_predict
from sklearn.neighbors import KernelDensity, KNeighborsClassifier

from fisher_gui.core.classifiers import METHODS
from fisher_gui.core.options import Options
from fisher_gui.core.samples import Samples
from tests.benchmarks.timing import people_text, race, show
from tests.support import random_samples, read


def fresh(samples):
    """Without the scatters that an earlier round has kept."""
    return Samples(samples.values, samples.labels, samples.class_count)


def ours(key, samples, probes):
    return lambda: METHODS[key].train(fresh(samples), Options()).decide(probes.values)


def theirs(model, samples, probes):
    x, probe_rows = samples.values.T.copy(), probes.values.T.copy()
    return lambda: model.fit(x, samples.labels).predict(probe_rows)


def left_out(key, samples):
    return lambda: METHODS[key].leave_one_out(fresh(samples), Options())


def run(folder):
    for count, dimension in ((328, 2), (10**4, 2), (10**6, 2), (10**5, 10)):
        samples, size = random_samples(count, count, dimension), f"{count:,} x {dimension}"
        solvers = [
            theirs(LinearDiscriminantAnalysis(solver=each), samples, samples)
            for each in ("svd", "lsqr", "eigen")
        ]
        fisher, *baselines = race(ours("fisher", samples, samples), *solvers)
        show(f"Fisher, {size}", fisher, min(baselines), faster=10)
        show(
            f"Bayes, {size}",
            *race(ours("bayes", samples, samples), theirs(QuadraticDiscriminantAnalysis(), samples, samples)),
            faster=5,
        )

    for shape, faster in (((150, 4, 3), 10), ((10**5, 10, 10), 5)):
        samples = random_samples(1, *shape)
        solvers = [
            theirs(LinearDiscriminantAnalysis(solver=each), samples, samples)
            for each in ("svd", "lsqr", "eigen")
        ]
        fisher, *baselines = race(ours("fisher", samples, samples), *solvers)
        show("Fisher, {:,} x {} x {} classes".format(*shape), fisher, min(baselines), faster=faster)

    samples = random_samples(1, 328)
    for key, model in (
        ("fisher", LinearDiscriminantAnalysis(solver="lsqr")),
        ("bayes", QuadraticDiscriminantAnalysis()),
    ):
        times = race(
            left_out(key, samples),
            lambda model=model: cross_val_predict(model, samples.values.T, samples.labels, cv=LeaveOneOut()),
            rounds=3,
        )
        show(f"Leave-one-out, {key}, 328", *times, faster=1000)
    large, small = race(*(left_out("fisher", random_samples(1, count)) for count in (10**6, 10**5)))
    show("Leave-one-out, 1,000,000 against 10 x 100,000", large, 10 * small, at_most=1.5)

    samples, probes = random_samples(2, 10**4), random_samples(3, 10**4)
    x = samples.values.T / samples.values.std(axis=1)

    def densities():
        for members in (samples.labels == 0, samples.labels == 1):
            KernelDensity(bandwidth=10 ** (-4 / 6)).fit(x[members]).score_samples(probes.values.T)

    show(
        "Parzen, 10,000 x 10,000",
        *race(ours("parzen", samples, probes), densities, rounds=1, budget=0),
        faster=2,
    )
    show(
        "k-NN, 10,000 x 10,000",
        *race(ours("knn", samples, probes), theirs(KNeighborsClassifier(), samples, probes)),
        faster=2,
    )

    samples, probes = random_samples(2, 5000, 100), random_samples(3, 5000, 100)
    times = race(ours("knn", samples, probes), theirs(KNeighborsClassifier(), samples, probes), rounds=3)
    show("k-NN, 5,000 x 5,000 x 100", *times, at_most=3)

    path = folder / "million.txt"
    path.write_text(people_text(10**6))
    show(
        "Loading 1,000,000 rows",
        *race(lambda: read(path).rows, lambda: np.loadtxt(path, "f8,f8,U1"), rounds=5),
        at_most=5,
    )
