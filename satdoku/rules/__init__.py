"""Rules as frozen data with a plain test on digits. Standard library only."""
