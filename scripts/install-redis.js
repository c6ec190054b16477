// Gets the cluster's tests a redis-server if it can. It never fails: without one they are skipped.
import { aptCommand, canUseApt, install } from './apt.js';
import { findRedis } from './redis.js';

if (!findRedis() && canUseApt) install('redis-server', aptCommand('redis-server'));
const found = findRedis();
console.log(
  found
    ? `The cluster's tests use ${found}.`
    : "There is no redis-server on the PATH, so the cluster's tests will be skipped.",
);
