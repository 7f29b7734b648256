"""Sets up the process that runs the tests."""

import signal

# A job that a script starts in the background inherits an order to ignore Ctrl-C, which tests press.
signal.signal(signal.SIGINT, signal.default_int_handler)
