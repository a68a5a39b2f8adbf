"""The browser edition: a hand-out as a static JupyterLite site."""
