# SPDX-License-Identifier: GPL-2.0
"""Plays seeded stories to `restrack why`. It may never give a wrong verdict or origin, and must
give the right one whenever no evidence is missing.

usage: run.py [FIRST-SEED [COUNT]]
"""

import json
import subprocess
import sys
from collections import Counter
from pathlib import Path

from story import Story
from world import as_lines

TOOL = Path(__file__).resolve().parents[2] / "build/bin/restrack"


def complaint_about(story, incidents):
    def identity(event):
        # Where an error is lost, a later event of its QP may still have the cause.
        is_loose = not story.is_whole and event["object"] == "qp" and "cause" in event
        return (event["host"], event["pid"], event["lqpn"]) if is_loose else event["cursor"]

    def is_among(incident, events):
        return identity(incident["origin"]) in map(identity, events)

    verdicts = [incident["verdict"] for incident in incidents]
    if story.is_whole and verdicts != [story.verdict]:
        return f"{verdicts} from whole evidence"
    for incident in incidents:
        # With its reason missing, a launcher's kill is all that there is to see.
        is_right = (incident["verdict"] == story.verdict and is_among(incident, story.origins)
                    or not story.is_whole and incident["verdict"] == "peer-killed"
                    and is_among(incident, story.clean_ups))
        if not is_right and incident["verdict"] != "unknown":
            return f"{incident['verdict']}: {incident['summary']}"
        if any(event.get("job", "4711") != "4711" for event in incident["affected"]):
            return "a bystander is affected"
    return None


def main(first=0, count=1000):
    outcomes = Counter()
    for seed in range(first, first + count):
        story = Story(seed)
        text = "".join(map(as_lines, story.files.values()))
        incidents = json.loads(subprocess.run([TOOL, "-j", "why", "from", "-"], input=text,
                                              text=True, stdout=subprocess.PIPE, check=True).stdout)
        if complaint := complaint_about(story, incidents):
            print(f"seed {seed}, {story.verdict}: {complaint}")
        is_settled = story.verdict in [incident["verdict"] for incident in incidents]
        outcomes["WRONG" if complaint else "right" if is_settled else "unsettled",
                 "whole" if story.is_whole else "damaged"] += 1
    print(", ".join(f"{count} {outcome} of {evidence} evidence"
                    for (outcome, evidence), count in sorted(outcomes.items())))
    return any(outcome == "WRONG" for outcome, _ in outcomes)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
