"""Opens patience's results files as DataFrames. `patience_analysis.report` turns one into an HTML page."""
from .comparison import Comparison, compare
from .errors import ResultsError
from .intervals import win_rate_interval
from .orderings import Orderings
from .results import Results, open_results

__all__ = ["Comparison", "Orderings", "Results", "ResultsError", "compare", "open_results", "win_rate_interval"]
