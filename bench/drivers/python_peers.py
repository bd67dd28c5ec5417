"""Fits LightGBM or Orange's CN2. driver.go describes the arguments and the output."""

import sys
import time
import timeit
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import numpy as np
import pandas as pd

BATCH_ROWS = 10_000  # as in probe/main.go


@contextmanager
def timed_fit() -> Iterator[None]:
    print("fitting", flush=True)
    start = time.perf_counter()
    yield
    print("seconds", time.perf_counter() - start, flush=True)


def read(train_path: str, test_path: str, kinds: str) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Returns both tables, with the same codes for their categories."""
    parts = [pd.read_csv(path, dtype=str, keep_default_na=False, na_values=[""]) for path in (train_path, test_path)]
    rows = pd.concat(parts, ignore_index=True)
    rows = rows.astype({name: float if kind == "n" else "category" for name, kind in zip(rows, kinds, strict=True)})
    return rows.iloc[: len(parts[0])], rows.iloc[len(parts[0]) :]


def row_seconds(booster, features: pd.DataFrame) -> float:
    """Times prediction by its quickest way, a ready matrix, on one thread. The best of three counts."""
    coded = features.apply(lambda c: c.cat.codes.where(c.notna()) if c.dtype == "category" else c)
    matrix = np.ascontiguousarray(coded.iloc[:BATCH_ROWS], dtype=float)
    return min(timeit.repeat(lambda: booster.predict(matrix, num_threads=1), number=1, repeat=3)) / len(matrix)


def lightgbm(train: pd.DataFrame, test: pd.DataFrame, threads: int) -> Iterable[str]:
    from lightgbm import LGBMClassifier

    model = LGBMClassifier(reg_lambda=1, n_jobs=threads, verbose=-1)
    features, labels = train.iloc[:, :-1], train.iloc[:, -1]
    with timed_fit():
        model.fit(features, labels)
    print("row_seconds", row_seconds(model.booster_, features))
    return model.predict(test.iloc[:, :-1])


def cn2(train: pd.DataFrame, test: pd.DataFrame, _threads: int) -> Iterable[str]:
    from Orange.classification import CN2Learner
    from Orange.data import Domain, table_from_frame

    rows = table_from_frame(pd.concat([train, test], ignore_index=True))
    *features, target = rows.domain.attributes
    rows = rows.transform(Domain(features, target))
    seen, unseen = rows[: len(train)], rows[len(train) :]
    with timed_fit():
        model = CN2Learner()(seen)
    print("conditions", sum(len(rule.selectors) for rule in model.rule_list))
    return [target.values[int(code)] for code in model(unseen)]


def main() -> None:
    method, train_path, test_path, kinds, threads = sys.argv[1:]
    fit = {"lightgbm": lightgbm, "cn2": cn2}[method]
    for label in fit(*read(train_path, test_path, kinds), int(threads)):
        print("prediction", label)


if __name__ == "__main__":
    main()
