import which from 'which';

/** The server that the cluster's tests start, or none. */
export function findRedis() {
  return which.sync('redis-server', { nothrow: true }) ?? undefined;
}
