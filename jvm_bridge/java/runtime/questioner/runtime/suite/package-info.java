/** Runs a student's or an author's JUnit tests against one program, under the meters. */
package questioner.runtime.suite;
