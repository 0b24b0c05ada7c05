# SPDX-License-Identifier: GPL-2.0
"""A real terminal: a shell in a tmux server of the test's own."""

from . import system
from .check import eventually
from .cleanup import defer


class Terminal:
    def __init__(self, columns=80, rows=24):
        self._tmux = ("tmux", "-u", "-f", "/dev/null", "-S", system.temporary_folder() / "socket")
        self.tmux("new-session", "-d", "-x", str(columns), "-y", str(rows), "env", "PS1=$ ", "sh")
        defer(self.tmux, "kill-server")
        # A command that is typed sooner would have the prompt in its output.
        self.wait_for("$")

    def tmux(self, *arguments):
        return system.run(*self._tmux, *arguments)

    def press(self, *keys):
        self.tmux("send-keys", *keys)

    def enter(self, command):
        self.press(command, "Enter")

    def resize(self, columns, rows):
        self.tmux("resize-window", "-x", str(columns), "-y", str(rows))

    def lines(self):
        return self.tmux("capture-pane", "-p").splitlines()

    def state(self, name):
        return self.tmux("display-message", "-p", f"#{{{name}}}").strip()

    def wait_for(self, condition):
        """Returns the screen's lines once they meet the condition, or hold the text."""
        def check():
            lines = self.lines()
            screen = "\n".join(lines)
            met = condition in screen if isinstance(condition, str) else condition(lines)
            assert met, f"the screen:\n{screen}"
            return lines
        return eventually(check)
