"""Boards, move rules and the formulas made from them. Only `cpsat` imports a third-party package."""
