"""What a lecturer makes from the lessons. Each of these stands alone:

links.py    links that open the lessons on Binder or a JupyterHub
sheet.py    a problem sheet to print, styled by sheet.css
report.py   the tables that say how a class is getting on
talk/       the lessons as slides
site/       the lessons as a website
"""
