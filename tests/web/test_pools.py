"""An abandoned task gives up its place at once. One that did not would show as a hang."""

from threading import Event, Timer

from satdoku.web.pools import WarmPool
from satdoku.web.tasks import EDITING
from satdoku.workers.jobs import Job
from support import wait_until


def test_it_does_not_wait_for_a_spare_worker(monkeypatch):
    monkeypatch.setattr(WarmPool, "_start_spare", lambda pool: None)
    pool, cancelled, sent = WarmPool(EDITING, 0), Event(), []
    pool.keep_a_spare()
    Timer(0.05, cancelled.set).start()
    pool.run("menus", {}, sent.append, cancelled)
    assert sent == []


def test_it_does_not_wait_for_its_worker_to_end(monkeypatch):
    pool, cancelled, returned, jobs = WarmPool(EDITING, 0), Event(), Event(), []

    def slow_to_end(job, seconds):
        returned.wait()
        job.close()
        jobs.append(job)

    monkeypatch.setattr(Job, "let_finish", slow_to_end)
    monkeypatch.setattr(WarmPool, "keep_a_spare", lambda pool: None)
    pool.run("menus", {}, lambda event: cancelled.set(), cancelled)
    returned.set()
    wait_until(lambda: jobs, "the end of the job")
    pool.close()
    assert not jobs[0].worker.is_alive()
