"""JupyterLab as a student sees it, on their machine or in the browser edition."""
