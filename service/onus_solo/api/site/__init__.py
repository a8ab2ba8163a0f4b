"""The service inside a browser, on Pyodide. `web/site` is the other half."""
