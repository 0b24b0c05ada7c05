# SPDX-License-Identifier: GPL-2.0
"""One job with one fault, among others that do well, and the files that are saved of it."""

import itertools
import random

from faults import FAULTS
from world import Host, Process, Qp, World

WORST_SKEW = 8


class Job:
    def __init__(self, world, hosts, number, size, pairs):
        self.world, self.random = world, world.random
        self.timeout = self.random.choice((14, 16, 18))
        self.ranks = [Process(hosts[rank % len(hosts)], number, rank) for rank in range(size)]
        self.clean_ups = []
        self.has_launcher = self.random.random() < 0.6
        for one, other in pairs:
            ends = []
            for rank in one, other:
                ends.append(Qp(self.ranks[rank], self.timeout, self.random.random() < 0.7))
                world.run(self.random.uniform(0, 0.01))
            for qp, peer in ends, reversed(ends):
                qp.connect(peer)
                world.run(self.random.uniform(0, 0.01))
        for rank in self.ranks:
            if self.random.random() < 0.7:
                rank.on_failure = lambda rank=rank: self._give_up(rank)

    def _give_up(self, rank):
        self.world.after(self.random.uniform(0.01, 1), rank.end, exit_code=1)
        self.on_trouble()

    def on_trouble(self):
        """The launcher ends the rest a little later, not all at the same moment."""
        if not self.has_launcher:
            return
        self.has_launcher = False
        delay = self.ranks[0].qps[0].patience + self.random.uniform(2, 10)
        for rank in self.ranks:
            self.world.after(delay + self.random.uniform(0, 0.2),
                             lambda rank=rank: self.clean_ups.append(rank.end(signal="TERM")))

    def finish(self):
        for qp in (qp for rank in self.ranks for qp in rank.qps):
            qp.is_sending = False
        for rank in self.ranks:
            if self.random.random() < 0.5:
                for qp in rank.qps:
                    qp.destroy()
            rank.end(exit_code=0)


class Story:
    """`files` is what was saved, by host. `is_whole` says that nothing is missing from it."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.world = world = World(self.random)
        self.verdict, fault, suits_adapters = FAULTS[seed % len(FAULTS)]
        self.is_adapter = suits_adapters and self.random.random() < 0.5
        skew = self.random.choice((0, WORST_SKEW / 2, WORST_SKEW / 2))
        hosts = [Host(world, number, self.is_adapter, self.random.uniform(-skew, skew))
                 for number in range(1, self.random.randint(4, 7) + 1)]
        self.files = {host: [host.mark(), host.listed_address()] for host in hosts}
        own, others = hosts[2:], hosts[:2]

        size = self.random.randint(len(own), 8)
        pairs = self.random.choice((list(itertools.combinations(range(size), 2)),
                                    [(rank, (rank + 1) % size) for rank in range(size)]))
        if self.random.random() < 0.5:
            self._run_before_with_the_same_numbers(own, size, pairs)
        job = Job(world, own, 4711, size, pairs)
        bystanders = [Job(world, others, 4712, 2, [(0, 1)]), Job(world, own[:1], 4713, 2, [(0, 1)])]
        for qp in (qp for rank in bystanders[1].ranks for qp in rank.qps):
            qp.is_sending = False
        world.run(self.random.uniform(2, 600))

        origins = fault(job)
        for bystander in bystanders:
            world.after(self.random.uniform(0, 5), bystander.finish)
        world.run(120)
        self.origins = [event for event in origins() if event]
        self.clean_ups = [event for event in job.clean_ups if event]
        self.events = [event for host in hosts for event in host.events]
        for host in hosts:
            self.files[host] += [*host.events, host.mark()]
        self.is_whole = self.random.random() < 0.5
        if not self.is_whole:
            self._damage(own)

    def _run_before_with_the_same_numbers(self, hosts, size, pairs):
        job = Job(self.world, hosts, 4710, size, pairs)
        self.world.run(self.random.uniform(0.5, 5))
        job.finish()
        self.world.run(self.random.uniform(0.5, 30))
        for host in hosts:
            host.next_qpn = host.first_qpn

    def _damage(self, hosts):
        for host in self.random.sample(hosts, self.random.randint(1, 2)):
            lines = self.files[host]
            start = self.random.randrange(2, len(lines) - 1)
            end = min(start + self.random.choice((1, 3, 10, 100)), len(lines) - 1)
            harm = self.random.choice(("missing", "stops", "gap", "gap"))
            if harm == "missing":
                del self.files[host]
            elif harm == "stops":
                del lines[start:]
            else:
                lines[start:end] = [{"seq": lines[start]["seq"], "time": lines[end]["time"],
                                     "event": "lost", "count": end - start,
                                     "cursor": lines[end - 1]["cursor"]}]
