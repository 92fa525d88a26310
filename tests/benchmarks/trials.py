"""The trials and the other linear rules, against scikit-learn."""

import warnings

from sklearn.discriminant_analysis import LinearDiscriminantAnalysis, QuadraticDiscriminantAnalysis
from sklearn.linear_model import Perceptron, RidgeClassifier
from sklearn.model_selection import StratifiedShuffleSplit, cross_val_score
from sklearn.neighbors import NearestCentroid

from fisher_gui.core.classifiers import METHODS
from fisher_gui.core.options import Options
from fisher_gui.core.trials import Plan, Trials
from fisher_gui.model.results.analysis import analyse
from fisher_gui.storage.project_file import open_example
from tests.benchmarks.numbers import fresh, ours, theirs
from tests.benchmarks.timing import race, seconds, show
from tests.support import random_samples

SPLITS = StratifiedShuffleSplit(100, test_size=0.3, random_state=0)
MODELS = {
    "fisher": LinearDiscriminantAnalysis(solver="lsqr"),
    "bayes": QuadraticDiscriminantAnalysis(tol=1e-12),
}


def trials(samples):
    return Trials(fresh(samples), Options(), Plan(), 0)


def curve_by_loop(model, samples):
    x, labels = samples.values.T.copy(), samples.labels
    return [
        (model.fit(x[train, :count], labels[train]).predict(x[test, :count]) == labels[test]).mean()
        for train, test in SPLITS.split(x, labels)
        for count in range(1, x.shape[1] + 1)
    ]


def run(_folder):
    iris, wide = analyse(open_example("iris")).training, random_samples(1, 240, 60)
    for key, model in MODELS.items():
        method = METHODS[key]
        times = race(
            lambda method=method: trials(iris).repeated(method),
            lambda model=model: cross_val_score(model, iris.values.T, iris.labels, cv=SPLITS),
            rounds=5,
        )
        show(f"100 repeats on Iris, {key}", *times, faster=10)
        (closed,) = race(lambda method=method: trials(wide).by_features(method))
        loop = seconds(lambda model=model: curve_by_loop(model, wide))
        show(f"60-point curve, 100 repeats, {key}", closed, loop, faster=100 if key == "fisher" else 30)

    samples = random_samples(1, 328)
    warnings.simplefilter("ignore")
    for key, model, target in (
        ("nearest-mean", NearestCentroid(), 10),
        ("mse", RidgeClassifier(alpha=0), 10),
        ("perceptron", Perceptron(tol=None, shuffle=False), None),
    ):
        show(
            f"{key}, 328 x 2",
            *race(ours(key, samples, samples), theirs(model, samples, samples)),
            faster=target,
        )

    print("\nMilliseconds, as the rows, the features and the classes grow tenfold:\n")
    shapes = ((2000, 10, 2), (20_000, 10, 2), (2000, 100, 2), (2000, 10, 20))
    for title, work in {
        "100 repeats": lambda each: trials(each).repeated(METHODS["fisher"]),
        "curve against features": lambda each: trials(each).by_features(METHODS["fisher"]),
        "curve against size": lambda each: trials(each).by_size(METHODS["fisher"]),
        "batch perceptron": lambda each: METHODS["perceptron"].train(each, Options(perceptron_mode="batch")),
        "Ho-Kashyap": lambda each: METHODS["ho-kashyap"].train(each, Options()),
    }.items():
        times = (seconds(lambda shape=shape, work=work: work(random_samples(1, *shape))) for shape in shapes)
        print(f"| {title} | {' | '.join(f'{1000 * each:,.0f}' for each in times)} |")
