"""Whole battles: a referee, combat dice, scripted opponents, and the measures of good play."""
