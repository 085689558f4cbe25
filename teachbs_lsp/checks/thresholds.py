"""How sure each check must be, by sensitivity. Chosen on the dev data with `python -m benchmarks.accuracy`."""

from dataclasses import dataclass

# Where the adapter's doubts about a sentence's other words add up to more than this, the context
# misleads both models. Only the surest slips are shown there; the rest come up once those are mended.
CROWDED = 0.25


@dataclass(frozen=True)
class Thresholds:
    slip: float  # The adapter's probability that flags a word by itself.
    mended_slip: float  # The same for a slip that has a verified correction, in a sentence that is not crowded.
    gate: float  # The adapter's doubt that earns a word a masked pass.
    margin: float  # How much likelier, in nats, another form must be than the written one. Another word needs 1 more.
    unconfirmed: float  # How far above `threshold` adjusted loss needs no related word.
    spelling: float
    fragment: float
    run_on: float


THRESHOLDS = {
    "low": Thresholds(0.97, 0.8, 0.06, 7.0, 4.0, 0.8, 0.97, 0.95),
    "normal": Thresholds(0.88, 0.45, 0.012, 5.0, 3.0, 0.5, 0.85, 0.8),
    "high": Thresholds(0.6, 0.2, 0.004, 3.5, 2.0, 0.3, 0.6, 0.55),
}
