/** What Python decided to run, as plain data. */
package questioner.runtime.plan;
