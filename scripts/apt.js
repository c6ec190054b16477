import { execSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';

/** Not on Ubuntu, whose chromium only points to a snap. */
export const canUseApt =
  existsSync('/etc/os-release') &&
  /^ID=debian$/m.test(readFileSync('/etc/os-release', 'utf8')) &&
  process.getuid() === 0;

export function aptCommand(name) {
  return `apt-get update -qq && apt-get install -y -qq --no-install-recommends ${name}`;
}

/** Says what it runs and why, and gives whether that succeeded. */
export function install(missing, command) {
  console.log(`No ${missing} was found, so this runs: ${command}`);
  try {
    execSync(command, {
      stdio: ['ignore', 'ignore', 'inherit'],
      env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' },
    });
    return true;
  } catch {
    return false;
  }
}
