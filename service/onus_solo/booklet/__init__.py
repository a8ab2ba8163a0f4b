"""The solo booklet, a module for each section. Dice are handed in; reasons come out as data."""
