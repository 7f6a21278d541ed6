"""Scrabble: how many points will this turn score?"""
