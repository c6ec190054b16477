// Loaded with `node --require`. As the process ends, it writes what it used to $PROBE_FILE.
const { writeFileSync } = require('node:fs');
const { monitorEventLoopDelay } = require('node:perf_hooks');
const { isMainThread } = require('node:worker_threads');

/** A window's service has long been loaded when a run starts, so loading is not counted as a stall. */
const START_UP_MS = 1000;

if (isMainThread) {
  const delay = monitorEventLoopDelay({ resolution: 10 });
  setTimeout(() => delay.enable(), START_UP_MS).unref();
  process.on('exit', () => {
    const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage();
    const usage = {
      cpuSeconds: (userCPUTime + systemCPUTime) / 1e6,
      peakMegabytes: (maxRSS * 1024) / 1e6,
      longestStallMs: delay.max / 1e6,
    };
    writeFileSync(process.env.PROBE_FILE, JSON.stringify(usage));
  });
}
