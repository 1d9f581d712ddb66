/** Timers, for those who write a {@link kilim.Scheduler} of their own. */
package kilim.timerservice;
