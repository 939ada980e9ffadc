"""Rules that bound distances, eccentricities, the radius and the diameter."""
