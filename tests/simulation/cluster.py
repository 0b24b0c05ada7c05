# SPDX-License-Identifier: GPL-2.0
"""The files of one large job, in which a rank is killed and takes the others with it.

usage: cluster.py FOLDER HOSTS EVENTS
"""

import json
import random
import sys
from pathlib import Path

from story import Job
from world import Host, World, as_lines

RANKS_PER_HOST = 8
# Each rank is connected to those this far away, as in a butterfly.
DISTANCES = (1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048)


def play(host_count, mr_count):
    """Returns the hosts, and the killed rank's exit event."""
    world = World(random.Random(1))
    hosts = [Host(world, number, True, world.random.uniform(-2, 2))
             for number in range(1, host_count + 1)]
    size = host_count * RANKS_PER_HOST
    job = Job(world, hosts, 4711, size, [(rank, (rank + distance) % size) for rank in range(size)
                                         for distance in DISTANCES if distance < size // 2])
    job.has_launcher = False

    for mrn in range(mr_count):
        job.ranks[mrn % size].register_memory(mrn)
        world.run(0.0001)
    origin = job.ranks[5].end(signal="KILL", oom=True)
    world.run(300)
    return hosts, origin


def count_events(hosts):
    return sum(len(host.events) for host in hosts)


def write(folder, host_count, event_count):
    """Returns the killed rank's exit event, and how many events and errors there are."""
    # MRs, of two events each, make up what the failure alone falls short by.
    shortfall = event_count - count_events(play(host_count, 0)[0])
    hosts, origin = play(host_count, max(shortfall + 1, 0) // 2)
    for host in hosts:
        (folder / f"{host.name}.jsonl").write_text(as_lines([*host.events, host.mark()]))
    return (origin, count_events(hosts),
            sum(event["event"] == "error" for host in hosts for event in host.events))


if __name__ == "__main__":
    print(json.dumps(write(Path(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3]))))
