package edu.illinois.cs.cs125.questioner.lib.features;

import edu.illinois.cs.cs125.jeed.core.FeatureName;
import edu.illinois.cs.cs125.jeed.core.Features;
import java.util.List;

/** The questions that feature checks ask most. */
public final class FeatureHelpers {
  private FeatureHelpers() {}

  /** A {@code forEach} call counts as a loop. */
  public static boolean usesLoop(Features code) {
    return hasFeatures(code, List.of(FeatureName.FOR_LOOPS, FeatureName.WHILE_LOOPS, FeatureName.DO_WHILE_LOOPS))
        || code.getDottedMethodList().contains("forEach");
  }

  public static int countFeature(Features code, FeatureName feature) {
    return code.getFeatureMap().get(feature);
  }

  public static boolean hasFeature(Features code, FeatureName feature) {
    return countFeature(code, feature) > 0;
  }

  public static boolean doesNotHaveFeature(Features code, FeatureName feature) {
    return !hasFeature(code, feature);
  }

  /** Whether any of them is present. */
  public static boolean hasFeatures(Features code, List<FeatureName> features) {
    return features.stream().anyMatch(feature -> hasFeature(code, feature));
  }

  /** Whether any of them is absent. */
  public static boolean doesNotHaveFeatures(Features code, List<FeatureName> features) {
    return features.stream().anyMatch(feature -> !hasFeature(code, feature));
  }
}
