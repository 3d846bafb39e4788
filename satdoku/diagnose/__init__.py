"""Why a puzzle is not proper, and what would repair it."""
