"""The checks. Importing a module declares its own, and they run in the order declared."""

from searchyard.testing.rules import (  # noqa: F401, I001
    general,
    states,
    paths,
    games,
    matrices,
    engines,
)
