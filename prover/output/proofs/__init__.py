"""The steps of a checked certificate in words. `reasons` has a function for each rule, and `steps` lays them out."""
