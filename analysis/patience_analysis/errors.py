class ResultsError(Exception):
    """The file is missing, damaged, too new or not ours, or does not hold what was asked for."""
