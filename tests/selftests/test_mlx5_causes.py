# SPDX-License-Identifier: GPL-2.0
"""Why a QP died on mlx5, where only its CQ's ring says so. No test lists a QP unless it says so."""

from lib import adapter, events, kernel, module, tool, workloads
from lib.adapter import Command
from lib.check import PATIENCE, equal, eventually, fields
from lib.events import FLUSHED, only
from lib.failing import CAUSES, Job
from lib.plan import long, needs, on_adapter
from lib.verbs import State

DEFAULT_MARK = on_adapter

RETRIES, RNR_RETRIES, BAD_LKEY = "retry-exceeded", "rnr-retry-exceeded", "local-protection"
RING, FLUSHES = 256, 23
# This many more completions leave the error as the ring's oldest entry.
ROOM = RING - 1 - FLUSHES


def wait_for_error(job, qp):
    return eventually(lambda: only(job.errors(qp)))


def wait_for_patrol():
    """An error in a program that does nothing more is found only by a round of all the rings."""
    job = Job()
    qp = job.new_connection()
    job.fail(qp)
    wait_for_error(job, qp)


def check_each_cause(**options):
    job, failures = Job(**options), []
    for cause in RETRIES, RNR_RETRIES, BAD_LKEY, "remote-access":
        qp = job.new_connection()
        failures.append((qp, qp.peer, job.fail_and_poll(qp, cause, flushes=2)))
    qp = job.new_connection()
    job.fail(qp, "local-length")
    both = {done.lqpn: done for done in (job.completion(), job.completion())}
    failures += [(qp, qp.peer, both[qp.lqpn]), (qp.peer, qp, both[qp.peer.lqpn])]

    ending = job.ending()
    for qp, peer, done in failures:
        fields(ending.check_failed(qp, CAUSES[done.status]), vendor_err=f"{done.vendor_err:x}",
               found=True, rqpn=peer.lqpn, dlid=job.own_path["dlid"], from_state="RTS",
               stored_syndrome=None)


def test_an_error_has_its_cause_vendor_code_and_peer():
    check_each_cause()


def test_entries_of_128_bytes():
    check_each_cause(prefix=("env", "MLX5_CQE_SIZE=128"))


def test_a_program_that_exits_without_polling():
    job = Job()
    qp = job.new_connection()
    job.fail(qp, flushes=FLUSHES)
    job.exit()
    job.ending().check_failed(qp, RETRIES)


@long
def test_the_driver_is_unbound():
    job = Job()
    polled, unpolled = job.new_connection(), job.new_connection()
    job.fail_and_poll(polled, flushes=FLUSHES)
    job.fail(unpolled, RNR_RETRIES, flushes=FLUSHES)
    with adapter.unbound():
        ending = job.ending()
    ending.check_failed(polled, RETRIES)
    ending.check_failed(unpolled, RNR_RETRIES)


def test_sends_and_receives_on_separate_cqs():
    job = Job()
    sender, receiver = (job.new_connection(cq=job.new_cq(64), recv_cq=job.new_cq(64))
                        for _ in range(2))
    job.recv(qp=sender, mr=job.own_mr, length=64)
    job.fail(sender)
    job.fail(receiver, "local-length")
    job.post_write(receiver)
    ending = job.ending()
    ending.check_failed(sender, RETRIES)
    ending.check_failed(receiver, "local-length")


def test_a_qp_that_its_program_moves_to_err_has_no_error():
    job = Job()
    qp = job.new_connection()
    job.recv(qp=qp, mr=job.own_mr, length=64)
    job.modify(qp=qp, state=State.ERR)
    equal(job.completion().status, FLUSHED)
    wait_for_patrol()
    ending = job.ending()
    equal(ending.causes(qp), [], "causes")
    fields(only(ending.of(qp, "destroy")), state="ERR", unconfirmed=None)


def test_a_move_to_err_or_reset_hides_no_earlier_error():
    job = Job()
    qps = {state: job.new_connection() for state in (State.ERR, State.RESET)}
    for state, qp in qps.items():
        job.fail(qp, flushes=FLUSHES)
        job.modify(qp=qp, state=state)
    ending = job.ending()
    equal([ending.causes(qp) for qp in qps.values()], [[RETRIES]] * 2, "causes")


def test_a_neighbour_is_destroyed_first():
    job = Job()
    qp, neighbour = job.new_connection(), job.new_connection()
    job.post_write(neighbour, repeat=3)
    job.fail(qp, flushes=FLUSHES)
    job.post_write(neighbour, repeat=3)
    job.destroy(handle=neighbour)
    ending = job.ending()
    ending.check_failed(qp, RETRIES)
    ending.check_healthy(neighbour)


def overwritten(more):
    """Returns a job and its failed QP, after a neighbour's completions."""
    job = Job(RING)
    qp, neighbour = job.new_connection(), job.new_connection()
    job.fail_and_poll(qp, flushes=FLUSHES)
    job.complete(neighbour, more)
    return job, qp


def test_an_error_lasts_for_a_lap():
    job, qp = overwritten(ROOM)
    job.ending().check_failed(qp, RETRIES)


def test_an_overwritten_error_is_never_taken_for_health():
    for more in ROOM + 1, RING, 2 * RING - 1 - FLUSHES, 2 * RING:
        job, qp = overwritten(more)
        job.ending().check_honest(qp, RETRIES)


def test_a_program_keeps_posting_to_its_dead_qp():
    job = Job(32)
    qp = job.new_connection()
    job.fail_and_poll(qp)
    job.complete(qp, 40, FLUSHED)
    assert wait_for_error(job, qp)["cause"] in (RETRIES, "unknown")
    job.ending().check_honest(qp, RETRIES)


def test_a_hung_job_s_error_is_found_and_outlasts_the_ring():
    job = Job(RING)
    qp, neighbour = job.new_connection(), job.new_connection()
    job.fail_and_poll(qp, flushes=FLUSHES)
    wait_for_error(job, qp)
    job.complete(neighbour, 2 * RING)
    job.ending().check_failed(qp, RETRIES)


def test_an_error_after_many_laps():
    job = Job(32)
    hung, killed = job.new_connection(), job.new_connection()
    job.complete(hung, 10 * 32 + 5)
    job.fail_and_poll(hung)
    wait_for_error(job, hung)
    job.complete(killed, 11 * 32)
    job.fail(killed, RNR_RETRIES)
    ending = job.ending()
    ending.check_failed(hung, RETRIES)
    ending.check_failed(killed, RNR_RETRIES)


def test_thousands_of_flushes_follow_the_error():
    job = Job(8192)
    qp = job.new_connection(depth=2048)
    job.fail(qp, flushes=2036)
    job.ending().check_failed(qp, RETRIES)


def test_a_cq_of_more_than_64k_entries():
    job = Job(1 << 17)
    early, late = job.new_connection(), job.new_connection(depth=8192)
    job.fail_and_poll(early)
    for _ in range(9):
        job.post_write(late, length=1, repeat=8192)
        job.poll(cq=job.own_cq, repeat=8192)
    job.fail(late, RNR_RETRIES)
    ending = job.ending()
    ending.check_failed(early, RETRIES)
    ending.check_failed(late, RNR_RETRIES)


def test_a_resize_after_the_error():
    for fail in Job.fail, Job.fail_and_poll:
        job = Job()
        qp = job.new_connection()
        fail(job, qp, flushes=FLUSHES)
        job.resize_cq(cq=job.own_cq, cqe=1000)
        job.ending().check_failed(qp, RETRIES)


def test_a_resize_before_the_error():
    for entries in 32, 1024, 1 << 18:
        job = Job()
        hung, killed = job.new_connection(), job.new_connection()
        job.complete(hung, 100)
        job.resize_cq(cq=job.own_cq, cqe=entries - 1)
        job.fail_and_poll(hung)
        wait_for_error(job, hung)
        job.fail(killed, RNR_RETRIES)
        ending = job.ending()
        ending.check_failed(hung, RETRIES)
        ending.check_failed(killed, RNR_RETRIES)


def test_an_older_qp_fails_after_the_load():
    with module.absent():
        jobs = [Job(32), Job(32, prefix=("env", "MLX5_CQE_SIZE=128")), Job(1 << 17)]
        qps = [job.new_connection() for job in jobs]
        jobs[0].complete(qps[0], 50)
    for job, qp in zip(jobs, qps):
        job.fail(qp)
        job.ending().check_failed(qp, RETRIES)


def test_an_older_qp_failed_before_the_load():
    with module.absent():
        job = Job()
        failed, revived, stopped = (job.new_connection() for _ in range(3))
        for qp in failed, revived, stopped:
            job.fail_and_poll(qp, flushes=2)
        for qp in revived, stopped:
            job.reconnect(qp)
            job.complete(qp, 1)
        job.modify(qp=stopped, state=State.ERR)
    ending = job.ending()
    ending.check_failed(failed, RETRIES)
    ending.check_healthy(revived)
    assert ending.causes(stopped) in ([], ["unknown"]), ending


def test_a_reset_qp_is_not_blamed_for_its_old_error():
    job = Job(32)
    qp = job.new_connection()
    job.fail_and_poll(qp, flushes=2)
    job.reconnect(qp)
    job.complete(qp, 3)
    ending = job.ending()
    equal(ending.causes(qp), [RETRIES], "causes")
    fields(only(ending.of(qp, "destroy")), state="RTS", unconfirmed=None, cause=None)


def test_a_reset_qp_fails_again():
    job = Job()
    qp, causes = job.new_connection(), [RETRIES, RETRIES, BAD_LKEY, RNR_RETRIES]
    for cause in causes:
        job.reconnect(qp)
        job.fail_and_poll(qp, cause, flushes=2)
    equal(job.ending().causes(qp), causes, "causes")


def test_a_second_failure_after_the_library_has_shifted_the_ring():
    job = Job()
    qp, leaving = job.new_connection(), job.new_connection()
    job.fail_and_poll(qp)
    job.reconnect(qp)
    job.post_write(qp)
    job.post_write(leaving)
    job.destroy(handle=leaving)
    job.fail(qp, BAD_LKEY)
    equal(job.ending().causes(qp), [RETRIES, BAD_LKEY], "causes")


def test_a_qp_that_reuses_a_number_inherits_no_error():
    job = Job()
    first = job.new_connection()
    job.fail_and_poll(first)
    job.destroy(handle=first)
    for cause in None, BAD_LKEY:
        adapter.reuse_qpn(first.lqpn)
        heir = job.new_connection()
        equal(heir.lqpn, first.lqpn, "the number")
        if cause:
            job.fail_and_poll(heir, cause)
        job.destroy(handle=heir)
    equal([(each["event"], each["state"], each.get("cause"), each.get("unconfirmed"))
           for each in job.ending() if each["lqpn"] == first.lqpn],
          [("error", "ERR", RETRIES, None), ("destroy", "ERR", RETRIES, None),
           ("destroy", "RTS", None, None),
           ("error", "ERR", BAD_LKEY, None), ("destroy", "ERR", BAD_LKEY, None)])


def test_a_healthy_qp_is_confirmed_without_asking_the_firmware():
    job = Job(RING)
    idle, busy = job.new_connection(cq=job.new_cq(64)), job.new_connection()
    job.complete(busy, RING - 1)
    witness = Job()
    qp = witness.new_connection()
    witness.fail(qp)
    asked = adapter.commands(Command.QUERY_QP), adapter.commands(Command.QUERY_CQ)
    wait_for_error(witness, qp)
    ending = job.ending()
    equal((adapter.commands(Command.QUERY_QP), adapter.commands(Command.QUERY_CQ)), asked)
    ending.check_healthy(idle)
    ending.check_healthy(busy)


def test_a_listing_finds_the_cause():
    job = Job()
    qp = job.new_connection()
    job.fail(qp)
    row = f"qp pid {job.pid} lqpn {qp.lqpn}"
    fields(tool.row(row), state="ERR", cause=RETRIES)
    job.ending().check_failed(qp, RETRIES)


def test_rc_pingpong_loses_its_peer():
    server, client = workloads.rc_pingpong(18516)
    peer = only(events.log(f"pid {server.pid} object qp event create"))["lqpn"]
    workloads.kill_peer(client, server)
    assert "transport retry counter exceeded" in client.communicate(timeout=PATIENCE)[1]
    fields(only(events.log(f"pid {client.pid} event error")), cause=RETRIES, rqpn=peer)


def lose_errors():
    """Returns a job, its healthy QP, and failed ones with their completions."""
    job = Job(16)
    healthy, failures = job.new_connection(), []
    for qp in [job.new_connection() for _ in range(3)]:
        failures.append((qp, job.fail_and_poll(qp)))
        job.complete(healthy, 16)
    return job, healthy, failures


@needs(kernel.WAITS_FOR_READERS)
def test_the_stored_syndrome_outlasts_the_ring():
    module.reload(mlx5_stored_syndrome=1)
    job, healthy, failures = lose_errors()
    ending = job.ending()
    ending.check_healthy(healthy)
    stored = []
    for qp, done in failures:
        error = ending.check_failed(qp, RETRIES)
        fields(error, vendor_err=f"{done.vendor_err:x}", found=True)
        stored.append(error.get("stored-syndrome"))
    # A patrol may have come between one error and its lap.
    equal(set(stored) - {None}, {f"{done.vendor_err << 8 | 0x15:x}"}, "stored syndromes")


def check_nothing_is_asked():
    job, _, failures = lose_errors()
    asked = adapter.commands(Command.QUERY_QP)
    ending = job.ending()
    equal(adapter.commands(Command.QUERY_QP), asked, "questions")
    for qp, _ in failures:
        ending.check_honest(qp, RETRIES)


def test_the_stored_syndrome_is_off_by_default():
    check_nothing_is_asked()


@long
def test_firmware_that_stores_no_syndrome_is_not_asked():
    adapter.use_firmware_without_qp_syndrome()
    module.reload(mlx5_stored_syndrome=1)
    check_nothing_is_asked()
