"""Lessons as a talk: Voilà runs the notebooks, and the page shows a screen at a time.

The website's slides use all of this but the first file and the third. Read in this order:

__main__.py     Voilà, set up for a lecture hall
screens.py      which cells are in the talk, and where each screen begins
index.html.j2   the page, which is filled in as the cells run; page.html frames Voilà's error pages
furniture.html.j2   the buttons, the overview and the list of keys
scripts/        gathering cells into screens, moving between them, and the lecturer's notes
"""
