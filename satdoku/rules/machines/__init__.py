"""Lines that a state machine or a regular expression must accept."""
