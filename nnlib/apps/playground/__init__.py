"""The playground: what is chosen (setup, task), one run of it (run, script), its picture and its widgets."""
