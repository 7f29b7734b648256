"""The `lastcookie` command."""

import signal
import sys

from lastcookie import _native


def main() -> int:
    # Python's handler only takes a note, which nobody would read until the command is over.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.command(sys.argv[1:])


if __name__ == "__main__":
    sys.exit(main())
