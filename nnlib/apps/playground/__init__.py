"""The playground. Its rules (setup, task, run, script) and its pictures use no
widgets; `controls` and `app` add them.
"""
