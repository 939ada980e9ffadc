"""Search for bounds on distances, eccentricities, the radius and the diameter."""
