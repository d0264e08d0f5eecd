"""Lessons as a talk: Voilà runs the notebooks, and the page shows a screen at a time.

Read in this order:

__main__.py     Voilà, set up for a lecture hall
screens.py      which cells are in the talk, and where each screen begins
index.html.j2   the page, which is filled in as the cells run; page.html frames Voilà's error pages
scripts/        gathering cells into screens, moving between them, and the lecturer's notes
"""
