"""The browser tests. They are a package so that they can share one Chromium, and close it before other tests run."""
