"""Tic-tac-toe: who won this board?"""
