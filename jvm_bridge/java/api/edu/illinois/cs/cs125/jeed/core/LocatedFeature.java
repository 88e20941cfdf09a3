package edu.illinois.cs.cs125.jeed.core;

/** One use of a feature. */
public record LocatedFeature(FeatureName feature, Location location) {
  public FeatureName getFeature() {
    return feature;
  }

  public Location getLocation() {
    return location;
  }
}
