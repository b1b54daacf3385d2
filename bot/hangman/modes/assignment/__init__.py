"""A teacher's list, which each pupil works through until every word is solved."""
