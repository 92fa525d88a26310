"""Every method through leave-one-out, repeats and both curves, against scikit-learn's nearest equal.

A loop of many equal fits is timed on an even sample of them, and scaled up.
"""

import warnings

import numpy as np
from sklearn.datasets import load_digits
from sklearn.decomposition import PCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis, QuadraticDiscriminantAnalysis
from sklearn.linear_model import Perceptron, RidgeClassifier
from sklearn.neighbors import KernelDensity, KNeighborsClassifier, NearestCentroid
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from fisher_gui.core import validation
from fisher_gui.core.classifiers import METHODS
from fisher_gui.core.options import Options
from fisher_gui.core.samples import Samples
from fisher_gui.core.trials import Plan, Trials
from tests.benchmarks.numbers import fresh
from tests.benchmarks.timing import seconds, show
from tests.support import SHARED

TIMED_FITS = 24


class Windows:
    def fit(self, x, labels):
        self.densities = [KernelDensity(bandwidth=0.5).fit(x[labels == label]) for label in np.unique(labels)]
        return self

    def predict(self, x):
        return np.argmax([density.score_samples(x) for density in self.densities], axis=0)


MODELS = {
    "fisher": LinearDiscriminantAnalysis(solver="lsqr"),
    "bayes": QuadraticDiscriminantAnalysis(reg_param=1e-9, tol=0),
    "mahalanobis": QuadraticDiscriminantAnalysis(reg_param=1e-9, tol=0),
    "parzen": Windows(),
    "knn": make_pipeline(StandardScaler(), KNeighborsClassifier()),
    "kl": make_pipeline(PCA(1), NearestCentroid()),
    "nearest-mean": NearestCentroid(),
    "mse": RidgeClassifier(alpha=1e-9),
    "perceptron": Perceptron(tol=None, shuffle=False),
    # scikit-learn has no such method, and this one also iterates up to 1,000 times.
    "ho-kashyap": Perceptron(tol=None, shuffle=False),
}


def overlapping(count, dimension):
    generator = np.random.default_rng(count)
    labels = generator.integers(0, 2, count).astype(np.int8)
    return Samples(generator.normal(size=(dimension, count)) + 0.5 * labels, labels)


def loop_time(model, samples, fits):
    """`fits` are each one's training rows, test rows and number of features."""
    x, labels, times = samples.values.T.copy(), samples.labels, []
    for training, test, count in (fits[at] for at in np.linspace(0, len(fits) - 1, TIMED_FITS).astype(int)):
        try:
            times.append(
                seconds(lambda a=training, b=test, d=count: model.fit(x[a, :d], labels[a]).predict(x[b, :d]))
            )
        except (ValueError, np.linalg.LinAlgError):
            times.append(0)
    return np.mean(times) * len(fits)


def experiments(samples):
    """Return each experiment's work for a method, and the fits that a loop would make."""
    rows, d = np.arange(len(samples)), samples.dimension
    splits = list(validation.splits(samples, 0.3, 0, 100))

    def trials():
        return Trials(fresh(samples), Options(), Plan(), 0)

    def leave_one_out(method):
        return validation.leave_one_out(method, fresh(samples), Options())

    return {
        "leave-one-out": (leave_one_out, [(np.delete(rows, row), [row], d) for row in rows]),
        "100 repeats": (
            lambda method: trials().repeated(method),
            [(each.training_rows(), each.test, d) for each in splits],
        ),
        "curve against features": (
            lambda method: trials().by_features(method),
            [(each.training_rows(), each.test, count) for count in range(1, d + 1) for each in splits],
        ),
        "curve against size": (
            lambda method: trials().by_size(method),
            [(each.training_rows(limit), each.test, d) for limit in trials().sizes() for each in splits],
        ),
    }


def run(_folder):
    warnings.simplefilter("ignore")
    for samples in (overlapping(250, 6), overlapping(2500, 6)):
        works = experiments(samples)
        print(f"\n| {len(samples)} x 6: seconds (times faster) | {' | '.join(works)} |")
        for key, model in MODELS.items():
            times = [
                (seconds(lambda work=work, key=key: work(METHODS[key])), loop_time(model, samples, fits))
                for work, fits in works.values()
            ]
            print(
                f"| {key} | {' | '.join(f'{ours:.2g} ({loop / ours:.3g})' for ours, loop in times)} |",
                flush=True,
            )
    print()
    if (path := SHARED / "sheets" / "sonar.all-data").exists():
        table = np.loadtxt(path, str, delimiter=",")
        sonar = Samples(table[:, :-1].astype(float).T.copy(), (table[:, -1] == "R").astype(np.int8))
        for title, faster in (("leave-one-out", 2), ("100 repeats", 1)):
            work, fits = experiments(sonar)[title]
            ours = seconds(lambda work=work: work(METHODS["perceptron"]))
            show(
                f"perceptron on Sonar, {title}",
                ours,
                loop_time(MODELS["perceptron"], sonar, fits),
                faster=faster,
            )
    x, labels = load_digits(return_X_y=True)
    digits = Samples(x.T.copy(), labels.astype(np.int8), 10)
    work, fits = experiments(digits)["leave-one-out"]
    ours = seconds(lambda: work(METHODS["fisher"]))
    show("Fisher on the digits, leave-one-out", ours, loop_time(MODELS["fisher"], digits, fits), faster=10)
