package edu.illinois.cs.cs125.jeed.core;

import java.util.EnumMap;

/** How often each feature is used. One that is not used is no key, and its count is 0. */
public final class FeatureMap extends EnumMap<FeatureName, Integer> {
  private static final long serialVersionUID = 1;

  public FeatureMap() {
    super(FeatureName.class);
  }

  @Override
  public Integer get(Object feature) {
    return getOrDefault(feature, 0);
  }

  @Override
  public Integer getOrDefault(Object feature, Integer otherwise) {
    return containsKey(feature) ? super.get(feature) : otherwise;
  }
}
