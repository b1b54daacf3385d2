"""Several rounds on the channel's board, with standings. A round may be timed."""
