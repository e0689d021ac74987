"""Exercises that say what went wrong. The questions themselves are in bank/ and kinds/."""

from lib.exercises.catalogue import custom, exercise, practice, topics
from lib.exercises.feedback import Feedback
from lib.exercises.question import Exercise

__all__ = ["Exercise", "Feedback", "custom", "exercise", "practice", "topics"]
