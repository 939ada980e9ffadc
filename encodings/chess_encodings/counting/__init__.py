"""Exact counting, on rows and on move graphs. An order or a partition that search supplies changes only the time."""
