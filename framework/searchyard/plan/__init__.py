"""From a spec to the runs that it asks for, each with its identity."""
