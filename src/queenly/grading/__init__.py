"""Run a learner's solver, judge its answers, and name the likely mistake.

`grader` leads. `programs` and `functions` run the solver; `counts`, `units` and `boards` read what
it says; `judging` finds the evidence against an answer; `diagnosis` looks for a faulty search that
behaves the same.
"""

from queenly.grading.grader import grade
from queenly.grading.report import Report

__all__ = ["Report", "grade"]
