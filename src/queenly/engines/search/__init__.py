"""Backtracking that always branches on the row or column with the fewest open squares.

`cover` states the problem; `bitsets` and `compiled` search it, in Python and in Numba;
`counting` chooses between the two. Only `compiled` loads Numba.
"""
