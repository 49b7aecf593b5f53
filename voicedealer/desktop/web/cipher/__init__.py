"""The page's cipher library, which is fetched and bundled when the package is built."""
