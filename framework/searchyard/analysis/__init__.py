"""Analysis of results: functions from DataFrames of runs to DataFrames."""

from searchyard.analysis.summary import summarize

__all__ = ["summarize"]
