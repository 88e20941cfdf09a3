package edu.illinois.cs.cs125.questioner.lib;

/** The language of a submission. */
public enum Language { java, kotlin }
