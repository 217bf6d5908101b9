"""An import in the admin, where each step waits for the editor and may run in the worker."""
