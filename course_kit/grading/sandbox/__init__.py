"""Starting, confining and talking to the process that runs a student's code."""
