import gc
import queue
import threading
import weakref

import pytest

from hitlbench_shim.threads import at_work, awaits_job


class Cursor:
    pass


def work(jobs, results):
    while job := jobs.get():
        result = job()
        results.put(weakref.ref(result))


@pytest.fixture
def worker():
    jobs, results = queue.SimpleQueue(), queue.SimpleQueue()
    thread = threading.Thread(target=work, args=(jobs, results))
    thread.start()

    def run():
        jobs.put(Cursor)
        return results.get()

    yield thread, run
    jobs.put(None)
    thread.join()


def test_looking_at_a_thread_keeps_nothing_of_its_alive(worker):
    """What is kept would be finalised inside the next look, which can crash the interpreter."""
    thread, run = worker
    first = run()
    assert at_work(lambda each: each is thread, lambda _, frame: awaits_job(frame)) == []
    second = run()
    assert (first(), type(second())) == (None, Cursor)


def test_nothing_is_collected_while_a_stack_is_read(worker):
    thread, _ = worker
    assert at_work(lambda each: each is thread, lambda *_: gc.isenabled()) == [thread]
    assert gc.isenabled()
