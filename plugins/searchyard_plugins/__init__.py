"""The built-in components: ordinary plugins that use only the public API."""
