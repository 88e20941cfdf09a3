package edu.illinois.cs.cs125.jeed.core;

import java.util.List;
import java.util.Set;

/** What one program's text uses. */
public record Features(List<LocatedFeature> located, Set<String> imports, Set<String> methods,
    Set<String> dottedMethods, Set<String> types, Set<String> identifiers) {
  public FeatureMap getFeatureMap() {
    FeatureMap counts = new FeatureMap();
    located.forEach(each -> counts.put(each.feature(), counts.get(each.feature()) + 1));
    return counts;
  }

  public List<LocatedFeature> getFeatureList() {
    return located;
  }

  public Set<String> getImportList() {
    return imports;
  }

  /** The names called without a dot. */
  public Set<String> getMethodList() {
    return methods;
  }

  public Set<String> getDottedMethodList() {
    return dottedMethods;
  }

  public Set<String> getTypeList() {
    return types;
  }

  /** The names of the variables that are declared. */
  public Set<String> getIdentifierList() {
    return identifiers;
  }
}
