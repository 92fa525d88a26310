"""The right line of MATLAB and of numpy for each step, and for a cause that needs its own."""

# X1 and X2 have a sample in each row. {i} is the class.
RIGHT_LINES = {
    "M": ("M{i} = mean(X{i}, 1)';", "M{i} = X{i}.mean(axis=0)"),
    "S": ("S{i} = (size(X{i}, 1) - 1) * cov(X{i});", "S{i} = (X{i} - M{i}).T @ (X{i} - M{i})"),
    "Sw": ("Sw = S1 + S2;", "Sw = S1 + S2"),
    "Sb": ("Sb = (M1 - M2) * (M1 - M2)';", "Sb = np.outer(M1 - M2, M1 - M2)"),
    "w": ("w = Sw \\ (M1 - M2);", "w = np.linalg.solve(Sw, M1 - M2)"),
    "threshold": ("y0 = w' * (M1 + M2) / 2;", "y0 = w @ (M1 + M2) / 2"),
    "singular w": ("w = pinv(Sw) * (M1 - M2);", "w = np.linalg.pinv(Sw, 1e-13) @ (M1 - M2)"),
    "singular eigenvalues": (
        "[V, D] = eig(pinv(Sw) * Sb);",
        "values, V = np.linalg.eig(np.linalg.pinv(Sw, 1e-13) @ Sb)",
    ),
    "crossed_weights": (
        "y0 = w' * (N1 * M1 + N2 * M2) / (N1 + N2);",
        "y0 = w @ (N1 * M1 + N2 * M2) / (N1 + N2)",
    ),
    "logarithm_added": (
        "y0 = w' * (M1 + M2) / 2 - log(P1 / P2) / (N1 + N2 - 2);",
        "y0 = w @ (M1 + M2) / 2 - np.log(P1 / P2) / (N1 + N2 - 2)",
    ),
    "Sw of many": ("Sw = Sw + (size(Xi, 1) - 1) * cov(Xi);", "Sw += (Xi - Mi).T @ (Xi - Mi)"),
    "Sb of many": ("Sb = Sb + Ni * (Mi - M) * (Mi - M)';", "Sb += Ni * np.outer(Mi - M, Mi - M)"),
    "eigenvalues": ("[V, D] = eig(Sb, Sw);", "values, V = np.linalg.eig(np.linalg.solve(Sw, Sb))"),
    "directions": (
        "[~, k] = sort(diag(D), 'descend'); W = V(:, k(1:K-1));",
        "W = V[:, np.argsort(-values.real)[:K-1]].real",
    ),
    "errors": ("errors = sum((X * w > y0) ~= is_first);", "errors = np.sum((X @ w > y0) != is_first)"),
    "rounded": ("format long", "np.set_printoptions(precision=10)"),
}
