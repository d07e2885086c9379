"""One board's game, what its player may do, and what they see: an action goes in, a snapshot comes out.

It is plain Python. A notebook's widgets and the site's pages each hold a `Board` or a `Course`.
"""
