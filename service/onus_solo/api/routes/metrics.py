"""Prometheus metrics. Every label has a fixed set of values, whatever clients send."""

import os
from pathlib import Path
from typing import Final

from prometheus_client import CollectorRegistry, Counter, Histogram, generate_latest, values
from prometheus_client.multiprocess import MultiProcessCollector

from onus_solo.api.http.negotiation import TEXT
from onus_solo.api.http.operations import Call, operation

SECONDS: Final = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10)


class Metrics:
    """With several workers each writes to its own file in `folder`, and a scrape adds them up."""

    def __init__(self, folder: Path | None) -> None:
        self._registry = CollectorRegistry()
        own = None if folder else self._registry
        if folder:
            # The library reads this variable on import, which was before the folder was made.
            os.environ["PROMETHEUS_MULTIPROC_DIR"] = str(folder)
            values.ValueClass = values.get_value_class()  # type: ignore[no-untyped-call]
            MultiProcessCollector(self._registry)  # type: ignore[no-untyped-call]
        self._requests = Counter(
            "onus_requests", "Requests answered.", ("method", "route", "status"), registry=own
        )
        self._durations = Histogram(
            "onus_request_duration_seconds",
            "From a request's headers to its answer.",
            ("method", "route"),
            buckets=SECONDS,
            registry=own,
        )
        self._series: dict[tuple[str, str, int], tuple[Counter, Histogram]] = {}

    def record(self, method: str, route: str, status: int, seconds: float) -> None:
        labels = (method, route, status)
        if labels not in self._series:
            self._series[labels] = (
                self._requests.labels(*labels),
                self._durations.labels(method, route),
            )
        requests, durations = self._series[labels]
        requests.inc()
        durations.observe(seconds)

    def exposition(self) -> bytes:
        return generate_latest(self._registry)


@operation("GET", "/metrics", tag="Operating", answer=bytes, answers_as=(TEXT,))
async def get_metrics(call: Call[None]) -> bytes:
    """Get the metrics, in Prometheus's text format.

    Requests by method, route and status, and their durations, added up over all workers.
    """
    metrics: Metrics = call.state.metrics
    return metrics.exposition()
