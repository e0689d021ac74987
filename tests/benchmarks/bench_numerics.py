"""Time every public call of Beta beside scipy.stats and, if it is installed, PreliZ."""

import importlib.util
import subprocess
import sys
import time
import timeit
import warnings

import numpy as np
from scipy import optimize, stats

from lib import Beta

SIZES = {"Beta(15, 7)": (15, 7), "Beta(241946, 251528)": (241946, 251528)}
FIRST_ANSWER = {
    "ours": "from lib import Beta; Beta(15, 7).interval()",
    "scipy": "from scipy.stats import beta; beta(15, 7).interval(0.95)",
    "PreliZ": "from preliz import Beta; Beta(15, 7).eti(0.95)",
}


def race(calls):
    """The least CPU time that each call takes. They take turns, so that noise hits all alike."""
    timers = {who: timeit.Timer(call, timer=time.process_time) for who, call in calls.items()}
    for call in calls.values():
        call()  # imports and compiles
    loops = {who: int(0.02 / max(timer.timeit(1), 1e-5)) + 1 for who, timer in timers.items()}
    rounds = [{who: timers[who].timeit(n) / n for who, n in loops.items()} for _ in range(5)]
    return {who: min(times[who] for times in rounds) for who in calls}


def time_new_process(code):
    command = [sys.executable, "-W", "ignore", "-c", code]
    return min(timeit.repeat(lambda: subprocess.run(command, check=True), number=1, repeat=3))


def show(case, times, targets=None):
    def duration(seconds):
        return f"{seconds * 1e6:.3g} µs" if seconds < 9e-4 else f"{seconds * 1e3:.4g} ms"

    peers = [who for who in times if who != "ours"]
    cells = [
        case,
        duration(times["ours"]),
        "; ".join(f"{who} {duration(times[who])}" for who in peers),
        "; ".join(f"{times[who] / times['ours']:.3g}×" for who in peers),
        "; ".join(f"{who} {targets[who]}×" for who in peers if who in (targets or {})),
    ]
    print("|", " | ".join(cells), "|", flush=True)


def targeted_cases(pz):
    def usual(d, interval):
        return d.mean(), d.var(), d.median(), getattr(d, interval)(0.95), d.sf(0.7)

    def shortest(d):
        lower = optimize.fminbound(lambda p: d.ppf(p + 0.95) - d.ppf(p), 0, 0.05, xtol=1e-8)
        return d.ppf([lower, lower + 0.95])

    def usual_preliz(d):
        return d.mean(), d.var(), d.median(), d.eti(0.95, fmt="none"), d.sf(0.7)

    for name, (a, b) in SIZES.items():
        calls = {
            "ours": lambda a=a, b=b: usual(Beta(1, 1).update(y=a - 1, n=a + b - 2), "interval"),
            "scipy": lambda a=a, b=b: usual(stats.beta(a, b), "interval"),
            "PreliZ": lambda a=a, b=b: usual_preliz(pz.Beta(a, b)),
        }
        yield f"posterior and five summaries, {name}", calls, {"scipy": 15, "PreliZ": 2}
        calls = {
            "ours": lambda a=a, b=b: Beta(a, b).hdi(),
            "scipy": lambda a=a, b=b: shortest(stats.beta(a, b)),
            "PreliZ": lambda a=a, b=b: pz.Beta(a, b).hdi(0.95, fmt="none"),
        }
        yield f"`hdi`, {name}", calls, {"PreliZ": 5}
    for ends in [(0.2, 0.6), (0.47, 0.5)]:
        calls = {
            "ours": lambda ends=ends: Beta.from_interval(*ends),
            "PreliZ": lambda ends=ends: pz.maxent(pz.Beta(), *ends, 0.95, plot=False),
        }
        yield f"`from_interval{ends}`", calls, {"PreliZ": 15}
    for most in (10, 100, 2000, 10**6):
        a, b = np.random.default_rng(1).integers(1, most, (2, 100_000))
        calls = {
            "ours": lambda a=a, b=b: Beta(a, b).interval(),
            "scipy": lambda a=a, b=b: stats.beta(a, b).interval(0.95),
        }
        yield f"100,000 intervals, shapes to {most:,}", calls, {"scipy": 0.67}


def method_cases(label, makers, calls):
    """Ours is made afresh for each call, so that nothing is cached; a peer's is made once."""
    peers = {who: make() for who, make in makers.items() if who != "ours"}
    makers = makers | {who: lambda peer=peer: peer for who, peer in peers.items()}
    for name, *arguments in calls:
        racers = {
            who: lambda make=make, name=name, arguments=arguments: getattr(make(), name)(*arguments)
            for who, make in makers.items()
            if hasattr(make(), name) and (who, name) != ("PreliZ", "summary")
        }
        many = "".join(f" at {x.size:,} points" for x in arguments if np.ndim(x))
        yield f"`{name}`{many}, {label}", racers, None


def other_cases(pz):
    moments = [("mean",), ("var",), ("std",), ("median",), ("interval", 0.95), ("rvs", 1000)]
    for label, (a, b) in SIZES.items():
        makers = {
            "ours": lambda a=a, b=b: Beta(a, b),
            "scipy": lambda a=a, b=b: stats.beta(a, b),
            **({"PreliZ": lambda a=a, b=b: pz.Beta(a, b)} if pz else {}),
        }
        q = np.linspace(0.001, 0.999, 10_000)
        of_x = ["pdf", "logpdf", "cdf", "logcdf", "sf", "logsf"]
        calls = [(name, x) for name in of_x for x in (Beta(a, b).ppf(0.3), Beta(a, b).ppf(q))]
        calls += [(name, x) for name in ("ppf", "isf") for x in (0.3, q)]
        calls += [*moments, ("mode",), ("hpd_region",), ("summary",), ("normal_approx",)]
        yield from method_cases(label, makers, calls)
    for n in (20, 100_000):
        makers = {
            "ours": lambda n=n: Beta(15, 7).predictive(n=n),
            "scipy": lambda n=n: stats.betabinom(n, 15, 7),
        }
        calls = [(name, n // 2) for name in ("pmf", "logpmf", "cdf", "sf")]
        calls += [("pmf", np.arange(n + 1)), ("ppf", 0.3), *moments]
        yield from method_cases(f"predictive with n = {n:,}", makers, calls)
    calls = {
        "ours": lambda: Beta(15, 7).predictive(n=10**7).sf(7 * 10**6),
        "scipy": lambda: stats.betabinom(10**7, 15, 7).sf(7 * 10**6),
    }
    yield "`sf`, predictive with n = 10,000,000", calls, None
    calls = {
        "ours": lambda: Beta(4, 6).log_marginal_likelihood(y=15, n=20),
        "scipy": lambda: stats.betabinom.logpmf(15, 20, 4, 6),
    }
    yield "`log_marginal_likelihood`", calls, None
    for name, call in {
        "from_pseudo_counts": lambda: Beta.from_pseudo_counts(successes=3, failures=5),
        "from_mean_sample_size": lambda: Beta.from_mean_sample_size(0.4, 8),
        "from_mean_concentration": lambda: Beta.from_mean_concentration(0.4, 10),
        "from_mean_var": lambda: Beta.from_mean_var(0.4, 0.02),
        "from_quantiles": lambda: Beta.from_quantiles({0.5: 0.3, 0.9: 0.5}),
    }.items():
        yield f"`{name}`", {"ours": call}, None


def main():
    warnings.simplefilter("ignore")  # the peers warn about their own fits
    pz = importlib.import_module("preliz") if importlib.util.find_spec("preliz") else None

    def present(by_name):
        return {who: value for who, value in by_name.items() if pz or who != "PreliZ"}

    print("| case | ours | peer | ratio | target |\n|---|---|---|---|---|")
    first = {who: time_new_process(code) for who, code in present(FIRST_ANSWER).items()}
    show("first answer in a new process", first, {"PreliZ": 5})
    for cases in (targeted_cases, other_cases):
        for case, calls, targets in cases(pz):
            show(case, race(present(calls)), targets)


if __name__ == "__main__":
    main()
