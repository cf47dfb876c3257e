"""The exercises of each lesson, as data: a list `EXERCISES` in each lessonNN.py."""
