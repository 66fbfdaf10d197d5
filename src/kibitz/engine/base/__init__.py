"""What every other part stands on: errors, seeds, the watchdog and processes."""
