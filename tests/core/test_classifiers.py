from itertools import combinations

import numpy as np
import pytest
import scipy.stats
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import cdist
from scipy.stats import multivariate_normal
from sklearn.decomposition import PCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis, QuadraticDiscriminantAnalysis
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KernelDensity, KNeighborsClassifier

from fisher_gui.core.classifiers import METHODS
from fisher_gui.core.classifiers.densities import COVARIANCE
from fisher_gui.core.classifiers.fisher import directions
from fisher_gui.core.options import Options
from fisher_gui.core.problems import ProblemError
from fisher_gui.core.samples import Samples
from tests.support import TOY_W, random_samples, toy_samples

seeds, dimensions = st.integers(0, 10**6), st.integers(1, 5)
UNIT_FREE = ("fisher", "bayes", "parzen", "knn", "mahalanobis", "mse", "ho-kashyap")
class_counts = st.integers(2, 5)
LEARNERS = [key for key, method in METHODS.items() if method.learns]


def train(key, samples, **options):
    return METHODS[key].train(samples, Options(**options))


def problem_of(key, samples, **options):
    with pytest.raises(ProblemError) as raised:
        train(key, samples, **options)
    return raised.value.problem


def test_toy_set_gives_the_textbook_values():
    fisher = train("fisher", toy_samples())
    assert fisher.scatters.within.matrix.tolist() == [[160, 136], [136, 204]]
    assert fisher.between_scatter.tolist() == [[196, 210], [210, 225]]
    assert fisher.weights == pytest.approx(TOY_W, abs=1e-8)
    assert fisher.threshold == pytest.approx(11.871606, abs=1e-6)


@pytest.mark.parametrize(("divisor", "expected"), [("unbiased", 0.68944), ("ml", 0.74333)])
def test_toy_posterior(divisor, expected):
    bayes = train("bayes", toy_samples(), covariance="pooled", divisor=divisor)
    assert bayes.posteriors(bayes.discriminants(np.array([[171.0], [61]])))[0] == pytest.approx(
        [expected], abs=1e-5
    )


def test_height_in_metres_changes_only_its_own_weight():
    toy = toy_samples()
    fisher = train("fisher", Samples(toy.values * [[0.01], [1]], toy.labels))
    assert fisher.weights == pytest.approx([5.769231, TOY_W[1]], abs=1e-6)


@pytest.mark.parametrize(
    ("key", "options", "point"),
    [
        ("fisher", {}, (169, 60.5)),
        ("bayes", {"covariance": "pooled"}, (169, 60.5)),
        ("kl", {}, (169, 60.5)),
        ("typed", {"rule": (0.1, 0.1, 22.7)}, (171, 56)),
    ],
)
def test_a_tie_scores_zero_despite_rounding(key, options, point):
    assert train(key, toy_samples(), **options).score(np.array(point, float)[:, None]) == [0]


@given(seeds, dimensions)
def test_fisher_agrees_with_scikit_learn_and_maximises_its_criterion(seed, dimension):
    samples = random_samples(seed, dimension=dimension)
    fisher = train("fisher", samples)
    oracle = LinearDiscriminantAnalysis(solver="lsqr").fit(samples.values.T, samples.labels == 0)
    assert fisher.weights * len(samples) == pytest.approx(oracle.coef_[0], rel=1e-6)
    other = np.random.default_rng(seed).normal(size=dimension)
    assert fisher.criterion(other) <= fisher.criterion(fisher.weights) * (1 + 1e-9)


def test_blocks_merge_to_the_plain_scatter():
    samples = random_samples(1, 100_000, 3)
    ordered = samples.take(np.argsort(samples.labels == 0))
    for scatter, members in zip(ordered.scatters, (ordered.labels == 0, ordered.labels == 1), strict=True):
        assert scatter.matrix == pytest.approx(
            np.cov(ordered.values[:, members]) * (members.sum() - 1), rel=1e-10
        )
    fisher = train("fisher", ordered)
    assert np.allclose(
        fisher.score(samples.values), fisher.weights @ samples.values - fisher.threshold, atol=1e-18
    )


@pytest.mark.parametrize("covariance", COVARIANCE.choices)
@given(seeds, dimensions, class_counts)
def test_maximum_likelihood_bayes_agrees_with_scikit_learn(covariance, seed, dimension, classes):
    samples = random_samples(seed, 90, dimension, classes)
    oracle = {
        "full": QuadraticDiscriminantAnalysis(tol=1e-12),
        "pooled": LinearDiscriminantAnalysis(solver="lsqr"),
        "independent": GaussianNB(var_smoothing=0),
    }[covariance].fit(samples.values.T, samples.labels)
    bayes = train("bayes", samples, covariance=covariance, divisor="ml", priors=None)
    expected = oracle.predict_proba(samples.values.T).T
    assert bayes.posteriors(bayes.discriminants(samples.values)) == pytest.approx(expected, abs=1e-7)
    assert np.array_equal(bayes.decide(samples.values), oracle.predict(samples.values.T))


@given(seeds, dimensions, st.integers(3, 5))
def test_fisher_for_many_classes_agrees_with_scikit_learn(seed, dimension, classes):
    samples = random_samples(seed, 90, dimension, classes)
    x, labels = samples.values.T, samples.labels
    oracle = LinearDiscriminantAnalysis(priors=np.full(classes, 1 / classes)).fit(x, labels)
    assert np.array_equal(train("fisher", samples).decide(x.T), oracle.predict(x))
    found, oracle = directions(samples.scatters), LinearDiscriminantAnalysis().fit(x, labels)
    assert np.abs(found.vectors[0]) == pytest.approx(np.abs(oracle.scalings_[:, 0]), rel=0.03)
    assert found.shares == pytest.approx(oracle.explained_variance_ratio_, abs=1e-6)
    votes = np.zeros((len(x), classes))
    for pair in combinations(range(classes), 2):
        both = np.isin(labels, pair)
        winners = LinearDiscriminantAnalysis(priors=[0.5, 0.5]).fit(x[both], labels[both]).predict(x)
        votes[np.arange(len(x)), winners] += 1
    last_of_the_best = classes - 1 - votes[:, ::-1].argmax(axis=1)
    assert np.array_equal(train("fisher", samples, scheme="pairs").decide(x.T), last_of_the_best)


@given(seeds, class_counts)
def test_parzen_and_knn_take_any_number_of_classes(seed, classes):
    samples = random_samples(seed, 90, 2, classes)
    x, losses = samples.values.T / samples.values.std(axis=1, ddof=1), np.arange(1.0, classes + 1)
    densities = [KernelDensity(bandwidth=0.7).fit(x[samples.labels == label]) for label in range(classes)]
    risks = np.array([each.score_samples(x) for each in densities]).T + np.log(losses * samples.counts)
    parzen = train("parzen", samples, window=0.7, priors=None, losses=tuple(losses))
    assert np.array_equal(parzen.decide(samples.values), risks.argmax(axis=1))
    votes = KNeighborsClassifier(5).fit(x, samples.labels).predict_proba(x)
    decided = train("knn", samples, neighbours=5).decide(samples.values)
    assert np.array_equal(decided, classes - 1 - votes[:, ::-1].argmax(axis=1))


@given(seeds, dimensions, st.floats(0.05, 0.95), st.floats(0.1, 10))
def test_minimum_risk_and_its_polynomial_agree_with_scipy(seed, dimension, prior, loss):
    samples = random_samples(seed, dimension=dimension)
    x = samples.values.T
    first, second = (
        multivariate_normal(x[members].mean(axis=0), np.cov(x[members].T)).logpdf(x)
        for members in (samples.labels == 0, samples.labels == 1)
    )
    expected = first - second + np.log(prior / (1 - prior) / loss)
    bayes = train("bayes", samples, priors=(prior, 1 - prior), losses=(1, loss))
    assert bayes.score(samples.values) == pytest.approx(expected, abs=1e-6)
    square, linear, constant = bayes.polynomial()
    assert ((x @ square) * x).sum(axis=1) + x @ linear + constant == pytest.approx(expected, abs=1e-6)


@given(seeds, dimensions)
def test_parzen_knn_and_kl_agree_with_scikit_learn(seed, dimension):
    samples, probes = (
        random_samples(seed, dimension=dimension),
        random_samples(seed + 1, 20, dimension).values,
    )
    spread = samples.values.std(axis=1, ddof=1)
    x, scaled = samples.values.T / spread, probes.T / spread
    first, second = (
        KernelDensity(bandwidth=0.7, leaf_size=100).fit(x[members]).score_samples(scaled)
        for members in (samples.labels == 0, samples.labels == 1)
    )
    assert train("parzen", samples, window=0.7).score(probes) == pytest.approx(first - second, abs=1e-6)
    votes = KNeighborsClassifier(4).fit(x, samples.labels == 0).predict_proba(scaled)[:, 1]
    assert train("knn", samples, neighbours=4).score(probes) == pytest.approx(votes - 0.5)
    component = PCA(1).fit(samples.values.T).components_[0]
    assert abs(train("kl", samples).direction @ component) == pytest.approx(1)


@given(seeds, st.integers(1, 60), st.sampled_from([(60, 2), (600, 2), (100, 12)]))
def test_every_sample_as_near_as_the_kth_votes(seed, k, shape):
    samples = random_samples(seed, *shape)
    samples = Samples(samples.values.round(), samples.labels)
    x = samples.values.T / samples.values.std(axis=1, ddof=1)
    distances = np.linalg.norm(x[:, None] - x, axis=2)
    voting = distances <= np.sort(distances)[:, k - 1 : k] + 1e-9
    expected = (voting & (samples.labels == 0)).sum(axis=1) / voting.sum(axis=1) - 0.5
    assert train("knn", samples, neighbours=k).score(samples.values) == pytest.approx(expected)


@pytest.mark.parametrize("key", [key for key in LEARNERS if key != "perceptron"])
@given(seeds, st.integers(-6, 6))
def test_verdicts_survive_a_change_of_unit_and_a_huge_offset(key, seed, power):
    samples = random_samples(seed)
    expected = train(key, samples).score(samples.values)
    # Some are defined in the features' own units, so only a common scale leaves them alone.
    for values in (
        samples.values * [[10.0**power], [1 if key in UNIT_FREE else 10.0**power]],
        samples.values + 1e8,
    ):
        scores = train(key, Samples(values, samples.labels)).score(values)
        clear = np.abs(expected) > 1e-4
        assert ((scores > 0) == (expected > 0))[clear].all()


@pytest.mark.parametrize("key", LEARNERS)
def test_an_absent_class_is_named(key):
    toy = toy_samples()
    assert problem_of(key, toy.take(np.arange(4))).arguments == {"class_index": 1}
    assert problem_of(key, toy.take(np.arange(0))).code == "no_samples"


@pytest.mark.parametrize("offset", [0, 0.1, 1e8])
def test_constant_and_collinear_columns_are_named(offset):
    samples = random_samples(3, dimension=3)
    a, b, c = samples.values
    constant = Samples(np.array([a, 0 * b + offset, c]), samples.labels)
    problem = problem_of("bayes", constant)
    assert (problem.code, problem.arguments["columns"]) == ("constant", [1])
    assert constant.scatters.within_inverse[1:] == ([1], [])
    collinear = Samples(np.array([a, b, 2.54 * a]) + offset, samples.labels)
    problem = problem_of("bayes", collinear)
    assert (problem.code, problem.arguments["columns"]) == ("collinear", [0, 2])
    assert collinear.scatters.within_inverse[1:] == ([], [0, 2])


@given(seeds, st.integers(2, 5), class_counts)
def test_mahalanobis_agrees_with_scipy(seed, dimension, classes):
    samples = random_samples(seed, 90, dimension, classes)
    parts = [samples.values_of(label) for label in range(classes)]
    x, inverses = samples.values.T, [np.linalg.inv(np.cov(part)) for part in parts]
    expected = [
        cdist([part.mean(axis=1)], x, "mahalanobis", VI=inverse)[0]
        for part, inverse in zip(parts, inverses, strict=True)
    ]
    assert -2 * train("mahalanobis", samples, priors=None).discriminants(x.T) == pytest.approx(
        np.square(expected)
    )


@given(seeds, st.integers(2, 5), class_counts)
def test_kl_by_class_means_takes_the_eigenvector_of_the_greatest_ratio(seed, dimension, classes):
    samples = random_samples(seed, 90, dimension, classes)
    parts, priors = [samples.values_of(label) for label in range(classes)], np.divide(samples.counts, 90)
    values, vectors = np.linalg.eigh(
        sum(prior * np.cov(part) for prior, part in zip(priors, parts, strict=True))
    )
    between = np.cov([part.mean(axis=1) for part in parts], rowvar=False, aweights=priors, bias=True)
    ratios = np.diag(vectors.T @ between @ vectors) / values
    kl = train("kl", samples, kl_axis="class-means", priors=None)
    assert kl.ratios == pytest.approx(ratios[::-1])
    assert abs(kl.direction @ vectors[:, ratios.argmax()]) == pytest.approx(1)


def test_too_few_samples():
    toy = toy_samples()
    assert problem_of("fisher", toy.take(np.array([0, 4]))).code == "too_few"
    five = toy.take(np.array([0, 1, 2, 4, 5]))
    assert problem_of("bayes", five).arguments == {"class_index": 1, "count": 2, "needed": 3}
    assert np.isfinite(train("fisher", five).weights).all()


@pytest.mark.parametrize(
    ("key", "options", "setting"),
    [
        ("bayes", {"priors": (0, 1)}, "priors"),
        ("fisher", {"priors": (1, 0), "threshold": "prior"}, "priors"),
        ("bayes", {"losses": (-1, 1)}, "losses"),
        ("parzen", {"window": 0}, "window"),
        ("knn", {"neighbours": 9}, "neighbours"),
        ("typed", {"rule": (0, 0, 1)}, "rule"),
        ("typed", {"rule": (1, 1)}, "rule"),
    ],
)
def test_a_bad_setting_is_named(key, options, setting):
    assert problem_of(key, toy_samples(), **options).arguments["setting"] == setting


@given(seeds, st.floats(0.05, 0.95))
def test_the_prior_threshold_is_pooled_bayes(seed, prior):
    samples = random_samples(seed)
    options = Options(threshold="prior", covariance="pooled", priors=(prior, 1 - prior))
    fisher, bayes = (
        METHODS[key].train(samples, options).score(samples.values) for key in ("fisher", "bayes")
    )
    assert fisher * (len(samples) - 2) == pytest.approx(bayes, abs=1e-8)


@pytest.mark.parametrize(("dimension", "classes"), [(1, 2), (5, 2), (2, 3)])
def test_the_default_window_follows_scotts_rule(dimension, classes):
    samples = random_samples(1, 90, dimension, classes)
    window = METHODS["parzen"].train(samples, Options()).window
    assert window == pytest.approx(scipy.stats.gaussian_kde(samples.values).scotts_factor())
