"""Prometheus metrics. Every label comes from a fixed set, never from a request."""

import os

from prometheus_client import (
    REGISTRY,
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    generate_latest,
    multiprocess,
)

SHARED_FOLDER = "PROMETHEUS_MULTIPROC_DIR"

_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5)

MUTATIONS = Histogram(
    "thinklink_mutation_seconds", "Time to carry out a mutation.", ["name"], buckets=_SECONDS
)
PROVIDER_CALLS = Histogram(
    "thinklink_provider_seconds", "Time that a model took.", ["kind"], buckets=_SECONDS
)
GUESSES = Counter("thinklink_guesses", "Guesses played.", ["outcome"])
REFUSALS = Counter("thinklink_refusals", "Requests refused.", ["code"])
INTERNAL_ERRORS = Counter("thinklink_internal_errors", "Errors that were logged with a reference.")
JOBS = Counter("thinklink_jobs", "Jobs run.", ["name", "result"])
SOCKETS = Gauge("thinklink_sockets", "Open WebSockets.", multiprocess_mode="livesum")
SUBSCRIPTIONS = Gauge("thinklink_subscriptions", "Open subscriptions.", multiprocess_mode="livesum")


def forget_process(pid: int) -> None:
    """Its gauges go, and what it counted stays."""
    multiprocess.mark_process_dead(pid)  # type: ignore[no-untyped-call]


def render() -> bytes:
    """Under `serve --workers`, any one process answers for them all."""
    if SHARED_FOLDER not in os.environ:
        return generate_latest(REGISTRY)
    registry = CollectorRegistry()
    multiprocess.MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    return generate_latest(registry)
